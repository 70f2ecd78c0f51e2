"""What happens with nobody pressing anything: deadlines, owed posts, and pruning."""

import asyncio
import logging
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot import limits
from bot.core.services import Services
from bot.fights.delivery import note_late
from bot.fights.forgetting.removal import forget_the_marked
from bot.fights.restoring import reseed_if_restored
from bot.fights.runner import FightRunner
from bot.fights.stoppages import Stoppages
from bot.ui.words import DAY
from storage import deadlines, retention
from storage.errors import StorageError
from storage.fights import FightRef

log = logging.getLogger(__name__)

PRUNE_EVERY = 3600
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
        self.stoppages = Stoppages(services)
        self._has_started = False
        self._has_caught_up = False
        self._last_fault = ""

    async def start(self) -> None:
        """Do what must be done before anyone can click."""
        await self.stoppages.make_up()
        await reseed_if_restored(self.services, self.runners)
        self._has_started = True

    async def tick(self) -> None:
        """Start whatever is due. One stuck channel must not hold up another's deadline."""
        now = self.services.clock()
        self.services.load.tick()
        self._resting = {fight: until for fight, until in self._resting.items() if until > now}
        try:
            if not self._has_started:
                await self.start()
            await note_late(self.services)
            await self.stoppages.make_up()
            await self._wake_those_due(now)
            if now >= self._next_prune:
                self._next_prune = now + PRUNE_EVERY
                await self._prune(now)
            self._last_fault = ""
        except StorageError as error:
            if str(error) != self._last_fault:  # or a full disk would be logged every second
                log.error("%s", error)
            self._last_fault = str(error)
        self.services.workers.close_if_idle()

    async def _wake_those_due(self, now: float) -> None:
        db = self.services.db
        # After a restart nothing is in flight, so whatever is owed is due at once.
        owed = await deadlines.posts_due(db, now if self._has_caught_up else math.inf)
        if not any(self.stoppages.stops(guild) for _, guild in owed):
            self._has_caught_up = True
        for ref, guild in [*await deadlines.timers_due(db, now), *owed]:
            is_busy = ref.id in self._waking or ref.id in self.services.unnoted
            if not (is_busy or ref.id in self._resting or self.stoppages.stops(guild)):
                self._waking[ref.id] = asyncio.create_task(self._wake(ref))

    async def finish(self) -> None:
        await asyncio.gather(*self._waking.values())

    async def stop(self) -> None:
        """Note when the bot stopped, so that the next start gives that time back."""
        with suppress(StorageError):
            await note_late(self.services)
            await self.stoppages.make_up(is_last=True)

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
