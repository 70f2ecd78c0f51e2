"""Solving a duel without holding up a click."""

from collections.abc import Awaitable, Callable, Hashable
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
Compute = Callable[[Callable[[Duel], S], Duel], Awaitable[S]]

_solutions: LRUCache[Hashable, Solution] = LRUCache(64)
_stance_solutions: LRUCache[Hashable, StanceSolution] = LRUCache(16)


async def _solved(
    compute: Compute[S],
    duel: Duel,
    solver: Callable[[Duel], S],
    known: LRUCache[Hashable, S],
    here: int,
) -> S:
    key = duel.fighters, duel.hero_damage_bonus
    if key not in known:
        first, second = duel.fighters
        small = first.hp * second.hp <= here
        known[key] = solver(duel) if small else await compute(solver, duel)
    return known[key]


async def _with_stances(compute: Compute[StanceSolution], duel: Duel) -> StanceSolution:
    return await _solved(compute, duel, solve_stances, _stance_solutions, _SOLVE_STANCES_HERE)


async def _without_stances(compute: Compute[Solution], duel: Duel) -> Solution:
    return await _solved(compute, duel, solve, _solutions, _SOLVE_HERE)


async def stance_solution(caller: Caller, duel: Duel) -> StanceSolution:
    return await _with_stances(caller.compute_in_turn, duel)


async def solution(caller: Caller, duel: Duel) -> Solution | StanceSolution:
    """For playing a duel that has begun, so it is never refused."""
    if duel.stances:
        return await stance_solution(caller, duel)
    return await _without_stances(caller.compute_in_turn, duel)


async def assess(caller: Caller, duel: Duel) -> tuple[Odds, Handicap | None]:
    """For a duel that has not begun, so it is refused at the limits."""
    if duel.stances:
        return (await _with_stances(caller.compute, duel)).odds, None
    small = max(fighter.hp for fighter in duel.fighters) <= _HANDICAP_HERE
    handicap = fairest_handicap(duel) if small else await caller.compute(fairest_handicap, duel)
    return (await _without_stances(caller.compute, duel)).odds, handicap
