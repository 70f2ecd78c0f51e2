"""What an attack or a condition is worth, in points of damage, judged from its keys alone."""

from functools import lru_cache
from typing import NamedTuple

from poltroon.aacs.abilities.traits import NO_TRAITS, Traits
from poltroon.aacs.abilities.upkeep import TO_SAVE
from poltroon.aacs.round.attack_model import blow, mean_harm, ward
from poltroon.aacs.stats import Build, Defence, WeaponStats, shared_defence, total
from poltroon.dice import ways_to_roll

HORIZON = 3  # rounds to come that are worth planning for
PER_POINT = 0.2  # the share of an attack's expected damage that +1 to hit adds
TYPICAL = 4.5  # a figure's expected damage in a round
UNDISTURBED = 0.85  # how often a sleeper is left alone for a round
SPREAD = 0.85  # damage to anyone but the foe that a side is ganging up on
SEARING = 1.5  # for each point of healing stopped, since a blow that fells stops it for good
_AVERAGE_DEFENCE = shared_defence((None,), 2, NO_TRAITS)


class Appraisal(NamedTuple):
    chance: float  # to hit
    harm: float  # of a hit
    extra: float  # what else a hit does to a foe that stays on its feet


@lru_cache(maxsize=1024)
def menace(build: Build) -> float:
    """The damage that a figure deals in a good round."""
    most = 0.0
    for weapon in build.weapons.values():
        entry, needed = weapon.entry, build.rules.encounter.to_hit
        for band in weapon.scores:
            chance, harm, bite = blow(weapon, band, _AVERAGE_DEFENCE, needed, False)
            each = chance * (harm + bite * TYPICAL * bool(entry.inflicts))
            most = max(most, each * strikes(weapon, 3) * (0.7 if entry.special else 1))
    return most


def strikes(weapon: WeaponStats, foes: int) -> float:
    more = (weapon.entry.attacks or min(weapon.entry.area or 1, foes)) - 1
    return 1 + more * SPREAD


@lru_cache(maxsize=8192)
def burden(name: str, bearer: Build, traits: Traits, now: float, blows: float) -> float:
    """What a condition costs its bearer; a boon costs less than nothing.

    `now` is how much of this round it affects, and `blows` the damage aimed at the bearer a round.
    """
    effect = bearer.rules.effects[name]
    lasts = UNDISTURBED if effect.wakes else 1.0
    if effect.save:
        lasts *= 1 - ways_to_roll(TO_SAVE - total(bearer.saves[effect.save])) / 36
    later = sum(lasts**n for n in range(1, min(HORIZON + 1, effect.rounds or HORIZON + 1)))
    weakened = 1.0 if effect.helpless else min(1.0, -(effect.attack or 0) * PER_POINT)
    exposed = (
        0 if effect.wakes else max(-4, min(effect.exposed or 0, 4)) * (0.5 if effect.to else 1)
    )
    each_round = weakened * (0 if traits.helpless else menace(bearer))
    each_round += PER_POINT * (exposed * blows - (effect.aura or 0) * 2 * TYPICAL)
    each_round -= blows * (0.3 * bool(effect.resists or effect.immune) + 0.1 * effect.grit)
    each_ending = -(effect.heals or 0) / 2
    if effect.damage:
        element = effect.element or name
        harm, bite = mean_harm(effect.damage, 0, ward(traits, element))
        each_ending += harm + bite * _healing_stopped(traits, element)
    return each_round * (now + later) + each_ending * (1 + later)


def _healing_stopped(traits: Traits, element: str) -> float:
    return SEARING * sum(e.heals or 0 for _, e in traits.heals if element in e.unless)


@lru_cache(maxsize=32768)
def appraise(
    weapon: WeaponStats, band: int, defence: Defence, needed: int, foe: Build, unseen: bool = False
) -> Appraisal:
    entry, traits = weapon.entry, defence.traits
    chance, harm, bite = blow(weapon, band, defence, needed, unseen)
    extra = harm / 2 if entry.drain else 0.0
    if entry.inflicts and traits.admits(entry.inflicts):
        # The sooner it strikes, the more of this round the victim loses.
        now = 0.9 if entry.first else 0.4 if entry.kind == "melee" else 0.7
        extra += bite * burden(entry.inflicts, foe, traits, now, 1.5 * TYPICAL)
    if entry.damage:
        harm += bite * _healing_stopped(traits, weapon.element)
        for name in traits.names:
            if foe.rules.effects[name].wakes and name not in foe.abilities:
                extra -= bite * burden(name, foe, NO_TRAITS, 0.0, 0.0)
    return Appraisal(chance, harm, extra)
