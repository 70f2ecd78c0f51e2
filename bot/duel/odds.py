"""Solving a duel without holding up a click."""

from collections.abc import Hashable

from cachetools import LRUCache

from bot.core.caller import Caller
from poltroon.swordplay.duel import Duel
from poltroon.swordplay.odds import Handicap, Odds, Solution, fairest_handicap, solve
from poltroon.swordplay.stance_odds import StanceSolution, solve_stances

# Duels with more pairs of hit points than this take over a few milliseconds to solve.
_SOLVE_HERE, _SOLVE_STANCES_HERE = 400, 49
_HANDICAP_HERE = 12  # hit points

_solutions: LRUCache[Hashable, Solution] = LRUCache(64)
_stance_solutions: LRUCache[Hashable, StanceSolution] = LRUCache(16)


async def stance_solution(caller: Caller, duel: Duel) -> StanceSolution:
    key = duel.fighters, duel.hero_damage_bonus
    if key not in _stance_solutions:
        small = duel.fighters[0].hp * duel.fighters[1].hp <= _SOLVE_STANCES_HERE
        found = (
            solve_stances(duel) if small else await caller.services.workers.run(solve_stances, duel)
        )
        _stance_solutions[key] = found
    return _stance_solutions[key]


async def solution(caller: Caller, duel: Duel) -> Solution | StanceSolution:
    if duel.stances:
        return await stance_solution(caller, duel)
    key = duel.fighters, duel.hero_damage_bonus
    if key not in _solutions:
        small = duel.fighters[0].hp * duel.fighters[1].hp <= _SOLVE_HERE
        _solutions[key] = solve(duel) if small else await caller.services.workers.run(solve, duel)
    return _solutions[key]


async def assess(caller: Caller, duel: Duel) -> tuple[Odds, Handicap | None]:
    if duel.stances:
        return (await solution(caller, duel)).odds, None
    small = max(fighter.hp for fighter in duel.fighters) <= _HANDICAP_HERE
    handicap = fairest_handicap(duel) if small else await caller.compute(fairest_handicap, duel)
    return (await solution(caller, duel)).odds, handicap
