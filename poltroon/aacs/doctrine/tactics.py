"""The best way for one figure to attack one foe with an ordinary weapon."""

from functools import lru_cache
from typing import Literal, NamedTuple

from poltroon.aacs.doctrine.estimates import Mark, best_attack
from poltroon.aacs.orders import Blow
from poltroon.aacs.round.manoeuvres import manoeuvre_odds
from poltroon.aacs.stats import CombatStats, WeaponStats
from poltroon.rulebook.catalogue import Need

UNSPOILED = 0.5  # how often a flanker is not attacked before it strikes
LOST_CHARGE = 0.2  # the share of a blow that a charger gives up by flanking and striking late


class Moment(NamedTuple):
    """What a whole side's attacks share: the range, the needs that are met, and how many foes."""

    band: int
    met: tuple[Need, ...]
    crowd: int


class Tactic(NamedTuple):
    worth: float
    weapon: WeaponStats | None
    action: Blow = "attack"
    shift: Literal[-1, 1] | None = None


@lru_cache(maxsize=32768)
def tactics(
    stats: CombatStats, foe: CombatStats, moment: Moment, needed: int, granted: int
) -> tuple[Tactic, Tactic]:
    """A plain attack, and the best of that, a flank and an infiltration."""
    band, met, crowd = moment
    mark = Mark(foe.defence, foe.build, crowd)
    build = stats.build
    unseen = ("unseen", *met)
    best = plain = Tactic(*best_attack(stats, band, mark, needed, met))
    if plain.weapon and plain.weapon.entry.kind == "spell":
        return plain, plain  # a caster is better off behind the guards
    shift: Literal[-1, 1]
    for shift in (-1, 1):
        worth, weapon = best_attack(stats, band + shift, mark, needed, unseen)
        worth *= manoeuvre_odds(build, "infiltrate", band, granted)
        if worth > best.worth:
            best = Tactic(worth, weapon, "infiltrate", shift)
    flanked, weapon = best_attack(
        stats, band, mark, needed - build.rules.encounter.flank_bonus, unseen
    )
    worth = plain.worth + (flanked - plain.worth) * UNSPOILED
    if weapon and weapon.entry.kind == "melee" and "charging" in met:
        worth /= 1 + LOST_CHARGE
    worth *= manoeuvre_odds(build, "flank", band, granted)
    if worth > best.worth:
        best = Tactic(worth, weapon, "flank")
    return plain, best
