"""What happens with nobody pressing anything: deadlines, owed posts, and pruning."""

import asyncio
import logging
import math
from collections.abc import Mapping
from typing import Any

from bot import limits
from bot.core.services import Services
from bot.fights.runner import FightRunner
from bot.ui.words import DAY
from storage import fights, retention
from storage.errors import StorageError
from storage.fights import FightRef

log = logging.getLogger(__name__)

PRUNE_EVERY = 3600
REST_AFTER_FAULT = 60
WAKING_AT_ONCE = 16


class Scheduler:
    def __init__(self, services: Services, runners: Mapping[str, FightRunner[Any, Any]]) -> None:
        self.services, self.runners = services, runners
        self._waking: dict[int, asyncio.Task[None]] = {}
        self._resting: dict[int, float] = {}
        self._turns = asyncio.Semaphore(WAKING_AT_ONCE)
        self._next_prune = 0.0
        self._first = True

    async def tick(self) -> None:
        """Start whatever is due. One stuck channel must not hold up another's deadline."""
        now = self.services.clock()
        self._resting = {fight: until for fight, until in self._resting.items() if until > now}
        try:
            # After a restart nothing is in flight, so whatever is owed is due at once.
            for ref in await fights.due(self.services.db, now, math.inf if self._first else now):
                if ref.id not in self._waking and ref.id not in self._resting:
                    self._waking[ref.id] = asyncio.create_task(self._wake(ref))
            self._first = False
            if now >= self._next_prune:
                self._next_prune = now + PRUNE_EVERY
                await self._prune(now)
        except StorageError as error:
            log.error("%s", error)
        self.services.workers.close_if_idle()

    async def finish(self) -> None:
        await asyncio.gather(*self._waking.values())

    async def _wake(self, ref: FightRef) -> None:
        try:
            async with self._turns:
                await self.runners[ref.kind].wake(self.services, ref)
        except StorageError as error:
            log.error("Fight %d: %s", ref.id, error)
        except Exception:
            log.exception("Fight %d could not be woken", ref.id)
            self._resting[ref.id] = self.services.clock() + REST_AFTER_FAULT
        finally:
            del self._waking[ref.id]

    async def _prune(self, now: float) -> None:
        ended_before = now - self.services.keep_days * DAY
        async with self.services.db.write() as tx:
            await retention.tidy(tx, now, now - limits.UNDO_DAYS * DAY)
            if await retention.prune(tx, ended_before, now - limits.IDLE_DAYS * DAY):
                self._next_prune = now
        self.services.warm.clear()
