"""How many of a foe make a fight, and how great a threat one is, by simulation."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import Literal

from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Enlist
from poltroon.aacs.state import MAX_FIGURES, Encounter, Force
from poltroon.figures.bestiary import archetypes, foes
from poltroon.figures.foes import Group, muster
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import refit
from poltroon.forecasts.simulation import Forecast, batches, simulate
from poltroon.rulebook.book import BASES, Rulebook
from poltroon.sides import FOES, PARTY, Side

# The party's chance to win that each word aims at.
Difficulty = Literal["easy", "fair", "hard", "deadly"]
DIFFICULTIES: dict[Difficulty, float] = {"easy": 0.95, "fair": 0.8, "hard": 0.6, "deadly": 0.35}
HOPELESS_BELOW = 0.15
RATING_EFFORT = 8000  # a rating stops once rounds played, times figures, comes to this
YARDSTICK = "Soldier"
PARTY_SIZES = (4, 8, 16, 28)

_COUNTS = range(1, MAX_FIGURES + 1)


@dataclass(frozen=True, slots=True)
class Sizing:
    difficulty: str
    count: int
    forecast: Forecast


def enlistments(
    state: Encounter, side: Side, groups: Sequence[Group], tempered: bool
) -> list[Enlist]:
    """The edits that bring groups onto a side. If `tempered`, each figure brings its temper."""
    rounds = [group.arrives for group in groups for _ in range(group.count)]
    profiles = muster(groups, [figure.name for figure in state.everyone()])
    return [
        Enlist(
            side,
            refit(state.rules, profile.sheet),
            temper=(profile.temper or "steady") if tempered else None,
            arrives=arrives,
            duel=profile.duel or None,
        )
        for profile, arrives in zip(profiles, rounds, strict=True)
    ]


def facing(party: Encounter, groups: Sequence[Group]) -> Encounter:
    """A copy of the encounter with these groups as its foes. The first group leads."""
    state = party.copy()
    chief = groups[0].profile
    force = Force("Foes", temper=chief.temper or "steady", doctrine=chief.doctrine or "tactician")
    state.sides = state.sides[PARTY], force
    state.bind(party.rules)
    for enlistment in enlistments(state, FOES, groups, tempered=True):
        edit(state, enlistment)
    return state


def rating(chance: float) -> str:
    """The difficulty whose aim is nearest to the party's chance."""
    if chance < HOPELESS_BELOW:
        return "hopeless"
    return min(DIFFICULTIES, key=lambda word: abs(DIFFICULTIES[word] - chance))


def party_chances(state: Encounter, seed: str, fights: int) -> tuple[float, float]:
    """The party's chance if the doctrine leads it, and if it only presses the first button."""
    chances = []
    for naive in (False, True):
        forecast = Forecast()
        for batch in batches(fights, 10):
            forecast += simulate(state, seed, batch, naive=naive)
            if len(state.everyone()) * sum(forecast.lengths.elements()) > RATING_EFFORT:
                break
        chances.append(forecast.chance(PARTY))
    return chances[0], chances[1]


def lineup(rules: Rulebook, profiles: Sequence[Profile], side: Force) -> Encounter:
    """An encounter with only its first side mustered."""
    state = Encounter((side, Force("Foes"))).bind(rules)
    for profile in profiles:
        edit(state, Enlist(PARTY, refit(rules, profile.sheet), profile.wounds))
    return state


def _fewest(enough: Callable[[int], bool]) -> int:
    """The lowest count that is enough, or one past the most. Small fights are tried first."""
    upper = next((count for count in (2, 4, 8, 16) if enough(count)), MAX_FIGURES)
    return bisect_left(_COUNTS, True, hi=upper, key=enough) + 1


def balance(party: Encounter, gang: Sequence[Group], seed: str, fights: int) -> list[Sizing]:
    """For each difficulty, the count of the gang's last kind that comes nearest to it."""
    *fixed, last = gang
    room = MAX_FIGURES - sum(group.count for group in fixed)

    @cache
    def trial(count: int) -> Forecast:
        return simulate(facing(party, [*fixed, replace(last, count=count)]), seed, range(fights))

    def nearest(aim: float) -> int:
        count = _fewest(lambda count: count > room or trial(count).chance(PARTY) <= aim)
        around = [n for n in (count - 1, count) if 0 < n <= room]
        return min(around, key=lambda n: abs(trial(n).chance(PARTY) - aim))

    counts = {word: nearest(aim) for word, aim in DIFFICULTIES.items()}
    return [Sizing(word, count, trial(count)) for word, count in counts.items()]


def threat(rules: Rulebook, foe: Profile, fights: int) -> float:
    """How many Soldiers one `foe` is worth against a mixed party, to two figures."""
    return float(f"{_heroes_matched(rules, foe, fights) / _soldier(rules, fights):.2g}")


@lru_cache(maxsize=16)
def _soldier(rules: Rulebook, fights: int) -> float:
    return _heroes_matched(rules, foes(BASES[0])[YARDSTICK], fights)


def _heroes_matched(rules: Rulebook, foe: Profile, fights: int) -> float:
    """How many heroes one `foe` matches. The party grows until one foe is not enough."""
    for size in PARTY_SIZES:
        count = _even_count(rules, size, foe, fights)
        if count > 1:
            break
    return size / count


def mixed_parties(rules: Rulebook, size: int) -> list[Encounter]:
    """Two parties, which between them have every ready-made figure."""
    kinds = list(archetypes(rules.base).values())
    parties = []
    for first in (0, len(kinds) // 2):
        members = sorted(
            islice(cycle(kinds), first, first + size), key=lambda p: -p.sheet.leadership
        )
        party = muster(Group(profile, 1) for profile in members)
        parties.append(lineup(rules, party, Force("Party", temper="fearless")))
    return parties


def _even_count(rules: Rulebook, size: int, foe: Profile, fights: int) -> float:
    """How many of `foe` win half their fights against parties of `size`."""
    parties = mixed_parties(rules, size)

    @cache
    def chance(count: int) -> float:
        if not count:
            return 0.0
        trials = (
            simulate(facing(p, [Group(foe, count)]), "threat", range(fights // 2)) for p in parties
        )
        return sum(trials, Forecast()).chance(FOES)

    count = _fewest(lambda count: chance(count) >= 0.5)
    if count > MAX_FIGURES:
        return MAX_FIGURES
    return count - (chance(count) - 0.5) / (chance(count) - chance(count - 1))
