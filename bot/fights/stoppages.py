"""Timers stop whenever players cannot act, and that time is added to their deadlines."""

import math

from bot.core.services import Services
from storage import deadlines
from storage.deadlines import Shard

HEARTBEAT = 60  # seconds between notes that the bot is up
ALIVE = "alive at"
EVERY_SERVER = Shard()


class Stoppages:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._offline: dict[Shard, float] = {}  # since when
        self._to_make_up: dict[Shard, float] = {}  # stoppages that are over, and when they began
        self._well_at: float | None = None  # when the database last had room for an order

    def stops(self, guild: int) -> bool:
        """Whether that server's timers must wait."""
        shards = [*self._offline, *self._to_make_up]
        return any(Shard.of(guild, shard.count) == shard for shard in shards)

    def note_offline(self, shard: Shard) -> None:
        self._offline.setdefault(shard, self._services.clock())

    def note_online(self, shard: Shard) -> None:
        if shard in self._offline:
            self._note(shard, self._offline.pop(shard))

    def note_suspension(self, seconds: float) -> None:
        self._note(EVERY_SERVER, self._services.clock() - seconds)

    def _note(self, shard: Shard, since: float) -> None:
        self._to_make_up[shard] = min(since, self._to_make_up.get(shard, math.inf))

    async def make_up(self, is_last: bool = False) -> None:
        """Put off the deadlines that were stopped. It raises while nothing can be saved."""
        db, now = self._services.db, self._services.clock()
        if self._well_at is None:  # the bot has just started
            self._well_at = float(await db.setting(ALIVE) or 0)
            self._note(EVERY_SERVER, self._well_at)
        if db.has_failed:
            self._note(EVERY_SERVER, self._well_at)
        if not (self._to_make_up or is_last or now >= self._well_at + HEARTBEAT):
            return
        stoppages = dict(self._to_make_up)
        async with db.write() as tx:
            await deadlines.require_room(tx)
            for shard, since in stoppages.items():
                await deadlines.put_off(tx, shard, since, now, redraw=HEARTBEAT)
            # If the bot stops now, a shard that is offline is still owed all of its time.
            await tx.remember(ALIVE, str(min([now, *self._offline.values()])))
        db.has_failed = False
        self._well_at = now
        for shard in stoppages:
            del self._to_make_up[shard]
        if stoppages:
            self._services.warm.clear()
