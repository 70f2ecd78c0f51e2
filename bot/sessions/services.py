"""What every session shares."""

import asyncio
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot import limits
from bot.sessions.caller import Caller, Outlet
from bot.sessions.campaigns import Campaigns
from bot.sessions.fight import Fight
from bot.text.refusals import Refusal
from bot.workers import Workers
from poltroon.rulebook import Rulebook
from poltroon.swordplay.duel import Duel
from poltroon.swordplay.odds import Handicap, Odds, Solution, fairest_handicap, solve
from storage import fights
from storage.database import Database

# Duels with more pairs of hit points than this take over a few milliseconds to solve.
_SOLVE_HERE = 400
_HANDICAP_HERE = 12  # hit points
_WARM_BYTES = 6 * 2**20  # of snapshots: about 1,300 fights of four against six


class Rulebooks:
    """Fights freeze their rulebook, stored once under its hash."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_hash: LRUCache[str, Rulebook] = LRUCache(64)
        self._frozen: LRUCache[Rulebook, tuple[str, bytes]] = LRUCache(64)

    def freeze(self, rules: Rulebook) -> tuple[str, bytes]:
        if rules not in self._frozen:
            body = json.dumps(rules.as_data()).encode()
            self._frozen[rules] = hashlib.sha256(body).hexdigest(), body
        return self._frozen[rules]

    async def thaw(self, digest: str) -> Rulebook:
        if digest not in self._by_hash:
            body = await fights.rulebook(self._db, digest)
            self._by_hash[digest] = Rulebook.model_validate_json(body)
        return self._by_hash[digest]


@dataclass
class Services:
    db: Database
    clock: Callable[[], float]
    workers: Workers
    outlet_for: Callable[[int, int], Outlet]  # a channel's, whispering to the given user
    reveal_seconds: float = 0.9
    keep_days: int = 90
    _locks: WeakValueDictionary[Hashable, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    _solutions: LRUCache[Hashable, Solution] = field(default_factory=lambda: LRUCache(64))
    _simulating: Counter[tuple[str, int]] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.campaigns = Campaigns(self.db)
        self.rulebooks = Rulebooks(self.db)
        # Fights exactly as last committed, so that the next click need not read and parse one.
        self.warm: LRUCache[int, Fight[Any]] = LRUCache(
            _WARM_BYTES, lambda fight: min(len(fight.row.snapshot), _WARM_BYTES)
        )

    def lock(self, key: Hashable) -> asyncio.Lock:
        """First come, first served; it is forgotten when nobody holds or awaits it."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def solution(self, duel: Duel) -> Solution:
        key = duel.fighters, duel.hero_damage_bonus
        if key not in self._solutions:
            small = duel.fighters[0].hp * duel.fighters[1].hp <= _SOLVE_HERE
            self._solutions[key] = solve(duel) if small else await self.workers.run(solve, duel)
        return self._solutions[key]

    async def assess(self, caller: Caller, duel: Duel) -> tuple[Odds, Handicap | None]:
        if max(fighter.hp for fighter in duel.fighters) <= _HANDICAP_HERE:
            return (await self.solution(duel)).odds, fairest_handicap(duel)
        with self.simulating(caller):
            return (await self.solution(duel)).odds, await self.workers.run(fairest_handicap, duel)

    @contextmanager
    def simulating(self, caller: Caller) -> Iterator[None]:
        """Keep one person or server from filling the workers."""
        user, server = ("user", caller.user), ("server", caller.guild or caller.channel)
        if self._simulating[user] >= limits.SIMULATIONS_PER_USER:
            raise Refusal("Your last request is still being worked out. Ask again when it is done.")
        if self._simulating[server] >= limits.SIMULATIONS_PER_SERVER:
            raise Refusal(
                f"This server has {limits.SIMULATIONS_PER_SERVER} simulations running, which is"
                " the limit. Try again in a moment."
            )
        self._simulating.update((user, server))
        try:
            yield
        finally:
            self._simulating -= Counter((user, server))
