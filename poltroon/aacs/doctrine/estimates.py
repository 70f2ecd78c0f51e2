"""Expected damage, for the doctrine. Stats are shared and immutable, so all of it is cached."""

from functools import lru_cache

from poltroon.aacs.stats import CombatStats, WeaponStats, total
from poltroon.dice import Formula, ways_to_roll
from poltroon.rulebook import CLOSE, VERY_LONG

BANDS = range(CLOSE, VERY_LONG + 1)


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


@lru_cache(maxsize=8192)
def best_attack(
    stats: CombatStats, band: int, soak: int, needed: int
) -> tuple[float, WeaponStats | None]:
    """The most damage that a figure can expect at a range, and the weapon for it."""
    most, best = 0.0, None
    for weapon in stats.weapons.values():
        if band in weapon.modifiers:
            chance = ways_to_roll(needed - total(weapon.modifiers[band])) / 36
            entry = weapon.entry
            damage = chance * mean_damage(entry.damage, 0 if entry.kind == "spell" else soak)
            if damage > most:
                most, best = damage, weapon
    return most, best


@lru_cache(maxsize=4096)
def _reach(stats: CombatStats, soak: int, needed: int) -> tuple[float, ...]:
    attacks = [best_attack(stats, band, soak, needed) for band in BANDS]
    by_hand = [
        damage if weapon and weapon.entry.kind == "melee" else 0.0 for damage, weapon in attacks
    ]
    return (*(damage for damage, _ in attacks), *by_hand)


@lru_cache(maxsize=2048)
def firepower(
    line: tuple[CombatStats, ...], soak: int, needed: int
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """A side's expected damage a round by range (index 0 is unused): in all, and by hand."""
    sums = [sum(column) for column in zip(*(_reach(k, soak, needed) for k in line), strict=True)]
    return (0.0, *sums[:VERY_LONG]), (0.0, *sums[VERY_LONG:])
