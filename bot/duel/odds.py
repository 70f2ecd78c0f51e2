"""Solving a duel without holding up a click."""

from collections.abc import Hashable

from cachetools import LRUCache

from bot.core.caller import Caller
from poltroon.swordplay.duel import Duel
from poltroon.swordplay.odds import Handicap, Odds, Solution, fairest_handicap, solve

# Duels with more pairs of hit points than this take over a few milliseconds to solve.
_SOLVE_HERE = 400
_HANDICAP_HERE = 12  # hit points

_solutions: LRUCache[Hashable, Solution] = LRUCache(64)


async def solution(caller: Caller, duel: Duel) -> Solution:
    key = duel.fighters, duel.hero_damage_bonus
    if key not in _solutions:
        small = duel.fighters[0].hp * duel.fighters[1].hp <= _SOLVE_HERE
        _solutions[key] = solve(duel) if small else await caller.services.workers.run(solve, duel)
    return _solutions[key]


async def assess(caller: Caller, duel: Duel) -> tuple[Odds, Handicap | None]:
    small = max(fighter.hp for fighter in duel.fighters) <= _HANDICAP_HERE
    handicap = fairest_handicap(duel) if small else await caller.compute(fairest_handicap, duel)
    return (await solution(caller, duel)).odds, handicap
