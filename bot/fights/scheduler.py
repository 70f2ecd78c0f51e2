"""What happens with nobody pressing anything: deadlines, owed posts, and pruning."""

import asyncio
import logging
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot import limits
from bot.core.services import Services
from bot.fights.forgetting.removal import forget_the_marked
from bot.fights.runner import FightRunner
from bot.ui.words import DAY
from storage import fights, retention
from storage.errors import StorageError
from storage.fights import FightRef

log = logging.getLogger(__name__)

PRUNE_EVERY = 3600
HEARTBEAT = 60  # seconds between notes that the bot is up
ALIVE = "alive at"
REST_AFTER_FAULT = 60
WAKING_AT_ONCE = 16


class Scheduler:
    def __init__(self, services: Services, runners: Mapping[str, FightRunner[Any, Any]]) -> None:
        self.services = services
        self.runners = runners
        self._waking: dict[int, asyncio.Task[None]] = {}
        self._resting: dict[int, float] = {}
        self._turns = asyncio.Semaphore(WAKING_AT_ONCE)
        self._next_prune = 0.0
        self._first = True
        self._next_heartbeat = 0.0

    async def tick(self) -> None:
        """Start whatever is due. One stuck channel must not hold up another's deadline."""
        now = self.services.clock()
        self.services.load.tick()
        self._resting = {fight: until for fight, until in self._resting.items() if until > now}
        try:
            if self._first or now >= self._next_heartbeat:
                await self._beat(now)
            # After a restart nothing is in flight, so whatever is owed is due at once.
            posts_due = math.inf if self._first else now
            for ref in await fights.due(self.services.db, now, posts_due):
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

    async def pause(self) -> None:
        """Note that nobody can act until the next tick, so that deadlines skip that time."""
        if not self._first:
            with suppress(StorageError):
                await self.services.db.remember(ALIVE, str(self.services.clock()))
            self._first = True

    async def _beat(self, now: float) -> None:
        db = self.services.db
        self._next_heartbeat = now + HEARTBEAT
        since = await db.setting(ALIVE)
        async with db.write() as tx:
            if self._first:
                await fights.put_off_deadlines(tx, float(since) if since else None, now, HEARTBEAT)
            await tx.remember(ALIVE, str(now))
        if self._first:
            self.services.warm.clear()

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
        for guild in await retention.departed(self.services.db, now - limits.GRACE_DAYS * DAY):
            async with self.services.campaigns.changing() as tx:
                await retention.erase(tx, "server", guild)
        await forget_the_marked(self.services)
        self.services.warm.clear()
        await self.services.db.purge()
