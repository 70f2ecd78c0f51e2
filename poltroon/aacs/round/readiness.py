"""Which weapons a figure can use now, and which of them step 8 gives it."""

from poltroon.aacs.state import Encounter, Figure
from poltroon.aacs.stats import WeaponByBand, WeaponStats, best_weapons
from poltroon.rulebook.catalogue import Need
from poltroon.sides import Side

UNSEEN = ("flanker", "infiltrator")


def needs_met(state: Encounter, side: Side, unseen: bool) -> tuple[Need, ...]:
    met: tuple[Need, ...] = ("unseen",) if unseen else ()
    if state.sides[side].stance == "charge":
        met += ("charging",)
    if state.sides[side.other].stance == "charge":
        met += ("charged",)
    return met


def ready_weapon(
    state: Encounter, figure: Figure, name: str | None, unseen: bool
) -> WeaponStats | None:
    weapon = figure.stats.weapons.get(name) if name else None
    if weapon is None or name in figure.recharging:
        return None
    need = weapon.entry.needs
    return weapon if need is None or need in needs_met(state, figure.side, unseen) else None


def ordinary_weapons(
    state: Encounter, figure: Figure, unseen: bool
) -> tuple[WeaponByBand, WeaponByBand]:
    """The best ready weapon at each range, and the best ready spell. Specials are left out."""
    stats = figure.stats
    if stats.has_needs:
        return best_weapons(stats.ordinary, needs_met(state, figure.side, unseen))
    return stats.best, stats.best_spell


def choose_weapon(
    ordered: WeaponStats | None,
    ordinary: tuple[WeaponByBand, WeaponByBand],
    band: int,
    protected: bool,
) -> WeaponStats | None:
    if ordered and band in ordered.scores:
        return ordered
    best, best_spell = ordinary
    if protected and band in best_spell:
        return best_spell[band]
    return best.get(band)
