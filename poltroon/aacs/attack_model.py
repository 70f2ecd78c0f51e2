"""An attack's modifiers, chance and damage, for the dice, the shown chances and the doctrine."""

from collections.abc import Sequence
from functools import lru_cache

from poltroon.aacs.state import Encounter, Figure
from poltroon.aacs.stats import Defence, Modifiers, WeaponStats, total
from poltroon.dice import Formula, ways_to_roll

AGAINST_ARMOUR = "against armour"


def aim(weapon: WeaponStats, band: int, armour: str | None) -> Modifiers:
    """The modifiers that come of the weapon and its user. None is an armour that is not known."""
    against = weapon.entry.against.get(armour or "")
    return (
        (*weapon.modifiers[band], (AGAINST_ARMOUR, against)) if against else weapon.modifiers[band]
    )


def circumstances(state: Encounter, figure: Figure, target: Figure, flanking: bool) -> Modifiers:
    """The modifiers that are the same for any weapon."""
    rules = state.rules.encounter
    modifiers: Modifiers = ()
    if state.sides[target.side].stance == "poltroon":
        modifiers += (("poltroon", rules.poltroon_bonus),)
    if target.role == "evader":
        modifiers += (("evading", rules.evade_penalty),)
    if flanking:
        modifiers += (("flank", rules.flank_bonus),)
    return modifiers + figure.granted if figure.boons else modifiers


def to_hit(state: Encounter, figure: Figure, target: Figure, flanking: bool = False) -> int:
    """What the dice and the aim must come to."""
    return state.rules.encounter.to_hit - total(circumstances(state, figure, target, flanking))


def hit_chance(weapon: WeaponStats, band: int, armours: Sequence[str | None], needed: int) -> float:
    ways = [ways_to_roll(needed - total(aim(weapon, band, armour))) for armour in armours]
    return sum(ways) / (36 * len(ways))


def soaked(weapon: WeaponStats, defence: Defence) -> int:
    return 0 if weapon.entry.kind == "spell" else defence.soak


def expected_damage(weapon: WeaponStats, band: int, defence: Defence, needed: int) -> float:
    damage = mean_damage(weapon.entry.damage, soaked(weapon, defence))
    return hit_chance(weapon, band, defence.armours, needed) * damage


@lru_cache(maxsize=1024)
def mean_damage(formula: Formula, soak: int) -> float:
    """The mean of the roll less `soak`, which cannot go below 0."""
    mean = formula.twice_mean / 2 - soak
    wasted_below = soak - formula.bonus
    if wasted_below <= formula.count:
        return mean
    # Only totals that armour stops entirely differ from the plain mean.
    chances = [1.0] + [0.0] * (wasted_below - 1)
    for _ in range(formula.count):
        chances = [
            sum(chances[max(0, pips - formula.faces) : pips]) / formula.faces
            for pips in range(wasted_below)
        ]
    return mean + sum(chance * (wasted_below - pips) for pips, chance in enumerate(chances))
