"""The exact odds of a duel with stances, and each fighter's best mix.

Stances hold until blood is drawn, so each pick is a three-by-three game. Its payoffs are the values
of positions with fewer hit points, which are solved first.
"""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from poltroon.sides import Side
from poltroon.step import Step
from poltroon.swordplay.duel import Duel, Pick
from poltroon.swordplay.matchup import Matchup
from poltroon.swordplay.odds import BOTH_FALL, FIRST_WINS, SECOND_WINS, Odds
from poltroon.swordplay.stances import STANCES, DuelStance, Throw, cut, extra_damage, throw
from poltroon.swordplay.zero_sum import Mix, best_mixes

Out = tuple[int, int]  # the rounds that each fighter must sit out
Position = tuple[int, int, Out]  # with each fighter's hit points
_OUTS: list[Out] = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)]


class _Blood(NamedTuple):
    """A round that draws blood. Each fighter's extra damage is None if it drew none."""

    first: int | None
    second: int | None
    out: Out  # before any stun


@dataclass(frozen=True, slots=True)
class StanceSolution:
    odds: Odds
    mixes: dict[Position, tuple[Mix, Mix]]  # of lunge, guard and feint

    def mix(self, duel: Duel, fighter: Side) -> Mix:
        first_out, second_out = duel.sitting_out
        return self.mixes[duel.hp[0], duel.hp[1], (first_out, second_out)][fighter]

    def pick(self, duel: Duel, fighter: Side, chance: random.Random | None = None) -> Pick:
        """Draw a stance from the best mix, by default with randomness that nobody can foresee."""
        (stance,) = (chance or random.SystemRandom()).choices(STANCES, self.mix(duel, fighter))
        return Pick(fighter, stance)

    def next_input(self, duel: Duel, chance: random.Random | None = None) -> Step | Pick:
        """What the bot does when a duel is left to it."""
        return self.pick(duel, duel.to_pick[0], chance) if duel.to_pick else Step()


def solve_stances(duel: Duel) -> StanceSolution:
    """Solve a duel from its start."""
    table = _Table(duel.matchups)
    first, second = duel.fighters
    return StanceSolution(Odds.of_value(table.value(first.hp, second.hp, (0, 0))), table.mixes)


def _one_round(
    matchups: tuple[Matchup, Matchup], stances: tuple[DuelStance, ...], out: Out
) -> dict[_Blood | Out, float]:
    chances: dict[_Blood | Out, float] = defaultdict(float)
    throws = [
        _possible_throws(matchup, stance, rounds)
        for matchup, stance, rounds in zip(matchups, stances, out, strict=True)
    ]
    each = 1 / (len(throws[0]) * len(throws[1]))
    for one, two in product(*throws):
        after = _rounds_out_after(one, out[0]), _rounds_out_after(two, out[1])
        cuts = cut(one, two), cut(two, one)
        if any(cuts):
            first, second = (extra_damage(how) if how else None for how in cuts)
            chances[_Blood(first, second, after)] += each
        else:
            chances[after] += each
    return chances


def _possible_throws(matchup: Matchup, stance: DuelStance, rounds_out: int) -> list[Throw]:
    if rounds_out:
        return [throw(matchup, stance, None)]
    return [throw(matchup, stance, die) for die in range(1, 7)]


def _rounds_out_after(thrown: Throw, rounds_out: int) -> int:
    if rounds_out:
        return rounds_out - 1
    return 1 if "fumble" in thrown.results else 0


def _until_blood(
    matchups: tuple[Matchup, Matchup], stances: tuple[DuelStance, ...]
) -> dict[Out, dict[_Blood | Out, float]]:
    """How blood is next drawn, from each start. Quiet rounds are eliminated one kind at a time."""
    chances = {out: _one_round(matchups, stances, out) for out in _OUTS}
    for quiet, onward in chances.items():
        leaving = 1 - onward.pop(quiet, 0)
        onward.update({outcome: chance / leaving for outcome, chance in onward.items()})
        for other in chances.values():
            if share := other.pop(quiet, 0):
                for outcome, chance in onward.items():
                    other[outcome] += share * chance
    return chances


class _Table:
    """Values are complex, as in `odds`: the first fighter's chance plus i times the second's."""

    def __init__(self, matchups: tuple[Matchup, Matchup]) -> None:
        self.matchups = matchups
        self.mixes: dict[Position, tuple[Mix, Mix]] = {}
        ways = [_until_blood(matchups, stances) for stances in product(STANCES, STANCES)]
        self._ways = {
            out: [[(b, p) for b, p in way[out].items() if isinstance(b, _Blood)] for way in ways]
            for out in _OUTS
        }
        self.value = cache(self._value)
        self._after = cache(self._after_blows)
        self._left = cache(self._left_by_blow)
        for a, b in product(*(range(1, matchup.fighter.hp + 1) for matchup in matchups)):
            self.value(a, b, (0, 0))  # from the bottom up, which keeps the recursion shallow

    def _value(self, a: int, b: int, out: Out) -> complex:
        if not b:
            return FIRST_WINS if a else BOTH_FALL
        if not a:
            return SECOND_WINS
        after = self._after
        values = [sum([p * after(a, b, *blood) for blood, p in way], 0j) for way in self._ways[out]]
        edges = [value.real - value.imag for value in values]  # as wins plus half the draws
        ours, theirs = self.mixes[a, b, out] = best_mixes([edges[:3], edges[3:6], edges[6:]])
        return sum([p * q * v for (p, q), v in zip(product(ours, theirs), values, strict=True)], 0j)

    def _after_blows(
        self, a: int, b: int, first: int | None, second: int | None, out: Out
    ) -> complex:
        if first is not None:
            blows = self._left(Side.FIRST, first, b)
            return sum(
                [
                    p * self._after(a, hp, None, second, (out[0], out[1] + stun))
                    for hp, stun, p in blows
                ],
                0j,
            )
        if second is not None:
            blows = self._left(Side.SECOND, second, a)
            return sum(
                [p * self.value(hp, b, (out[0] + stun, out[1])) for hp, stun, p in blows], 0j
            )
        return self.value(a, b, out)

    def _left_by_blow(self, attacker: Side, extra: int, hp: int) -> list[tuple[int, bool, float]]:
        """Each number of hit points that a blow can leave, whether that stuns, and its chance."""
        matchup = self.matchups[attacker]
        faces = range(1, matchup.fighter.strength + 1)
        left = Counter(max(hp - matchup.damage(die, extra), 0) for die in faces)
        return [(hp, matchup.stuns(hp), ways / len(faces)) for hp, ways in left.items()]
