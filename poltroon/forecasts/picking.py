"""Picking foes who belong together, suit the terrain, and give a party the fight it asked for."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from poltroon.aacs.state import MAX_FIGURES, Encounter
from poltroon.figures.bestiary import archetypes, foes
from poltroon.figures.foes import Group
from poltroon.forecasts.balance import DIFFICULTIES, Difficulty, facing
from poltroon.forecasts.budget import UNLIMITED, Budget
from poltroon.forecasts.simulation import Forecast, simulate
from poltroon.sides import PARTY

NAIVE_AIM = 0.97  # the default chance to win, for a party that only presses the first button
ROUNDS = range(3, 7)
STEEPNESS = 5  # how fast the log-odds of winning fall with the log of the foes' threat
NEAR = 0.12  # gangs whose log of threat is this close to the wanted one are all worth trying
GLANCE = 40  # the fights that it takes to rule a gang out
TRIAL = 200  # the fights that it takes to settle on one
EFFORT = 100_000  # a limit on rounds played, times figures, that keeps a pick to a few seconds


@dataclass(frozen=True, slots=True, eq=False)
class Gang:
    groups: tuple[Group, ...]  # the leader's group comes first

    @property
    def threat(self) -> float:
        return sum(group.profile.might * group.count for group in self.groups)

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(group.profile.name for group in self.groups)


@dataclass(frozen=True, slots=True)
class Wanted:
    chance: float  # the party's chance to win
    naive: bool

    @classmethod
    def of(cls, difficulty: Difficulty | None) -> "Wanted":
        if difficulty:
            return cls(DIFFICULTIES[difficulty], naive=False)
        return cls(NAIVE_AIM, naive=True)

    def miss(self, forecast: Forecast) -> float:
        """How far a forecast is from what is wanted. Up to 1 is near enough."""
        spread = math.sqrt(self.chance * (1 - self.chance))
        miss = abs(forecast.chance(PARTY) - self.chance) / (spread / 8)
        if self.naive:
            if forecast.length(0.5) not in ROUNDS:
                miss += 2
            miss += 30 * forecast.early_falls / forecast.fights
        return miss + 20 * forecast.chance(None)


def pick_gang(party: Encounter, wanted: Wanted, seed: str, budget: Budget = UNLIMITED) -> Gang:
    """Pick foes for a party. Summed threat is a poor measure, so forecasts have the last word."""
    deadline = budget.start()
    chance = random.Random(seed)
    size = len(party.sides[PARTY].standing)
    gangs = list(_gangs(party, min(MAX_FIGURES, 2 * size + 3)))
    heroes = archetypes(party.rules.base).values()
    even = size * sum(hero.might for hero in heroes) / len(heroes) * (0.75 if wanted.naive else 1)
    threat = even * math.exp(-_log_odds(wanted.chance) / STEEPNESS)
    misses: dict[Gang, float] = {}
    gang = None
    effort = 0
    while effort < EFFORT and len(misses) < len(gangs):
        gang = _near(threat, [other for other in gangs if other not in misses], gang, chance)
        state = facing(party, gang.groups)
        play = partial(simulate, state, seed, naive=wanted.naive)
        forecast = play(range(GLANCE), budget=deadline.share(0.25))
        if wanted.miss(forecast) < 2.5 and forecast.fights == GLANCE:
            forecast += play(range(GLANCE, TRIAL), budget=deadline.share(0.5))
        misses[gang] = wanted.miss(forecast)
        if forecast.fights < TRIAL:
            misses[gang] += 1  # a glance may flatter
        if misses[gang] <= 1 or deadline.has_passed:
            break
        effort += len(state.named) * sum(forecast.lengths.elements()) + EFFORT // 50
        won = (forecast.winners[PARTY] + 0.25) / (forecast.fights + 0.5)  # never quite 0 or 1
        too_easy_by = _log_odds(won) - _log_odds(wanted.chance)
        threat = gang.threat * math.exp(too_easy_by / STEEPNESS)
    return min(misses, key=misses.__getitem__)


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


def _near(threat: float, gangs: list[Gang], last: Gang | None, chance: random.Random) -> Gang:
    """A gang of about that threat. The last one's kinds are preferred, as they are best known."""

    def distance(gang: Gang) -> float:
        return abs(math.log(gang.threat / threat))

    gangs = sorted(gangs, key=distance)
    near = [gang for gang in gangs if distance(gang) < NEAR] or gangs[:3]
    same = [gang for gang in near if last and gang.kinds == last.kinds]
    return same[0] if same else chance.choice(near)


def _gangs(party: Encounter, most: int) -> Iterator[Gang]:
    """Every gang for the terrain: some of one kind, or a leader with followers from its company."""
    known = list(foes(party.rules.base).values())
    local = [foe for foe in known if party.terrain in foe.terrain] or known
    for troop in local:
        yield from (Gang((Group(troop, count),)) for count in range(1, most + 1))
        for chief in local:
            if chief.might > troop.might and set(chief.company) & set(troop.company):
                yield from (Gang((Group(chief, 1), Group(troop, n))) for n in range(1, most))
