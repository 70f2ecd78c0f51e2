"""How many of a foe make a fight, and how great a threat one is, by simulation."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Enlist
from poltroon.aacs.state import MAX_FIGURES, Encounter, Side
from poltroon.bestiary import stock
from poltroon.foes import Group, muster
from poltroon.forecast import Forecast, simulate
from poltroon.profile import Profile
from poltroon.rulebook import Rulebook

# The party's chance to win that each word aims at.
DIFFICULTIES = {"easy": 0.95, "fair": 0.8, "hard": 0.6, "deadly": 0.35}
YARDSTICK = "Soldier"

_COUNTS = range(1, MAX_FIGURES + 1)


@dataclass(frozen=True, slots=True)
class Advice:
    difficulty: str
    count: int
    forecast: Forecast


def _against(party: Encounter, foe: Profile, count: int) -> Encounter:
    state = party.copy()
    foes = Side("Foes", temper=foe.temper or "steady", doctrine=foe.doctrine or "tactician")
    state.sides = state.sides[0], foes
    state.bind(party.rules)
    for profile in muster([Group(foe, count)], state.named):
        edit(state, Enlist(1, profile.sheet))
    return state


def lineup(rules: Rulebook, profiles: Sequence[Profile], side: Side) -> Encounter:
    """An encounter with only its first side mustered."""
    state = Encounter((side, Side("Foes"))).bind(rules)
    for profile in profiles:
        edit(state, Enlist(0, profile.sheet, profile.wounds))
    return state


def _fewest(enough: Callable[[int], bool]) -> int:
    """The lowest count that is enough, or one past the most. Small fights are tried first."""
    upper = next((count for count in (2, 4, 8, 16) if enough(count)), MAX_FIGURES)
    return bisect_left(_COUNTS, True, hi=upper, key=enough) + 1


def balance(party: Encounter, foe: Profile, seed: str, fights: int) -> list[Advice]:
    """For each difficulty, the count of `foe` that comes nearest to it."""

    @cache
    def trial(count: int) -> Forecast:
        return simulate(_against(party, foe, count), seed, range(fights))

    def nearest(aim: float) -> int:
        count = _fewest(lambda count: trial(count).chance(0) <= aim)
        around = [n for n in (count - 1, count) if n in _COUNTS]
        return min(around, key=lambda n: abs(trial(n).chance(0) - aim))

    counts = {word: nearest(aim) for word, aim in DIFFICULTIES.items()}
    return [Advice(word, count, trial(count)) for word, count in counts.items()]


def threat(rules: Rulebook, foe: Profile, fights: int) -> float:
    """How many Soldiers one `foe` is an even match for, to two figures.

    A weak foe is counted against four Soldiers, and a strong one faces them alone.
    """
    soldier = stock()[YARDSTICK]
    if (equal_to_four := _even_count(rules, soldier, 4, foe, fights)) >= 2:
        return float(f"{4 / equal_to_four:.2g}")
    return float(f"{_even_count(rules, foe, 1, soldier, fights):.2g}")


def _even_count(rules: Rulebook, held: Profile, many: int, varied: Profile, fights: int) -> float:
    """How many of `varied` win half their fights against `many` of `held`."""
    side = Side("Held", temper=held.temper or "steady", doctrine=held.doctrine or "tactician")
    party = lineup(rules, muster([Group(held, many)]), side)

    @cache
    def chance(count: int) -> float:
        if not count:
            return 0.0
        return simulate(_against(party, varied, count), "threat", range(fights)).chance(1)

    count = _fewest(lambda count: chance(count) >= 0.5)
    if count > MAX_FIGURES:
        return MAX_FIGURES
    return count - (chance(count) - 0.5) / (chance(count) - chance(count - 1))
