"""The best that a figure or a line can expect. Stats are shared and fixed, so all is cached."""

from functools import lru_cache

from poltroon.aacs.attack_model import expected_damage
from poltroon.aacs.stats import CombatStats, Defence, WeaponStats
from poltroon.rulebook import CLOSE, VERY_LONG

BANDS = range(CLOSE, VERY_LONG + 1)

Line = tuple[CombatStats, ...]
ByBand = tuple[float, ...]


@lru_cache(maxsize=2048)
def line_defence(line: Line) -> Defence:
    armours = sorted(stats.defence.armours[0] for stats in line)
    soak = round(sum(stats.defence.soak for stats in line) / len(line))
    return Defence(tuple(armours[:1] if armours[0] == armours[-1] else armours), soak)


@lru_cache(maxsize=16384)
def best_attack(
    stats: CombatStats, band: int, defence: Defence, needed: int
) -> tuple[float, WeaponStats | None]:
    """The most damage that a figure can expect at a range, and the weapon for it."""
    most, best = 0.0, None
    for weapon in stats.weapons.values():
        if (
            band in weapon.modifiers
            and (hope := expected_damage(weapon, band, defence, needed)) > most
        ):
            most, best = hope, weapon
    return most, best


@lru_cache(maxsize=4096)
def _reach(stats: CombatStats, defence: Defence, needed: int) -> ByBand:
    attacks = [best_attack(stats, band, defence, needed) for band in BANDS]
    by_hand = [hope if used and used.entry.kind == "melee" else 0.0 for hope, used in attacks]
    return (*(hope for hope, _ in attacks), *by_hand)


@lru_cache(maxsize=4096)
def firepower(line: Line, foes: Line, needed: int) -> tuple[ByBand, ByBand]:
    """A side's expected damage a round by range (index 0 is unused): in all, and by hand."""
    reaches = [_reach(stats, line_defence(foes), needed) for stats in line]
    sums = [sum(column) for column in zip(*reaches, strict=True)]
    return (0.0, *sums[:VERY_LONG]), (0.0, *sums[VERY_LONG:])
