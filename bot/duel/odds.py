"""Solving a duel without holding up a click."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache

from bot.core.caller import Caller
from poltroon.swordplay.duel import Duel
from poltroon.swordplay.odds import Handicap, Odds, Solution, fairest_handicap, solve
from poltroon.swordplay.stance_odds import StanceSolution, solve_stances

# Duels with more pairs of hit points than this take over a few milliseconds to solve.
_SOLVE_HERE = 400
_SOLVE_STANCES_HERE = 49
_HANDICAP_HERE = 12  # hit points

S = TypeVar("S")

_solutions: LRUCache[Hashable, Solution] = LRUCache(64)
_stance_solutions: LRUCache[Hashable, StanceSolution] = LRUCache(16)


async def _solved(
    caller: Caller, duel: Duel, solver: Callable[[Duel], S], known: LRUCache[Hashable, S], here: int
) -> S:
    key = duel.fighters, duel.hero_damage_bonus
    if key not in known:
        first, second = duel.fighters
        small = first.hp * second.hp <= here
        known[key] = solver(duel) if small else await caller.services.workers.run(solver, duel)
    return known[key]


async def stance_solution(caller: Caller, duel: Duel) -> StanceSolution:
    return await _solved(caller, duel, solve_stances, _stance_solutions, _SOLVE_STANCES_HERE)


async def solution(caller: Caller, duel: Duel) -> Solution | StanceSolution:
    if duel.stances:
        return await stance_solution(caller, duel)
    return await _solved(caller, duel, solve, _solutions, _SOLVE_HERE)


async def assess(caller: Caller, duel: Duel) -> tuple[Odds, Handicap | None]:
    if duel.stances:
        return (await solution(caller, duel)).odds, None
    small = max(fighter.hp for fighter in duel.fighters) <= _HANDICAP_HERE
    handicap = fairest_handicap(duel) if small else await caller.compute(fairest_handicap, duel)
    return (await solution(caller, duel)).odds, handicap
