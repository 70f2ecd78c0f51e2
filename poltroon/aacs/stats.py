"""A sheet's attack tables under one rulebook, worked out once and shared."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from poltroon.aacs.sheet import CHARACTERISTICS, UPP_DIGITS, Sheet, characteristic_modifier
from poltroon.dice import ways_to_roll
from poltroon.rulebook import Rulebook, Weapon

Modifiers = tuple[tuple[str, int], ...]

STR, DEX, END, INT = range(4)
_SKILL_AND_CHARACTERISTIC = {
    "melee": ("melee", STR),
    "missile": ("missile", DEX),
    "spell": ("magic", INT),
}


@dataclass(frozen=True, slots=True, eq=False)
class WeaponStats:
    """A weapon in one figure's hands. Its tables hold the ranges that it reaches."""

    name: str
    entry: Weapon  # in the rulebook
    modifiers: dict[int, Modifiers]
    scores: dict[int, int]  # step 8 ranks default weapons by these, whoever the target


class Defence(NamedTuple):
    """What an attack meets: one figure's armour, or a line's armours and their mean soak."""

    armours: tuple[str, ...]
    soak: int


@dataclass(frozen=True, slots=True, eq=False)
class CombatStats:
    physique: tuple[int, int, int]  # STR, DEX, END
    dex: int
    stamina: int  # wounds that knock the figure out
    life: int  # wounds that kill it
    defence: Defence
    weapons: dict[str, WeaponStats]  # those with uses left, in the sheet's order
    best: dict[int, WeaponStats]  # by range
    best_spell: dict[int, WeaponStats]
    remedies: tuple[str, ...]
    manoeuvres: dict[str, Modifiers]


def stats_for(rules: Rulebook, sheet: Sheet, spent: Mapping[str, int]) -> CombatStats:
    carried = (*(weapon for weapon in sheet.weapons if weapon != "fists"), "fists")
    left = tuple(name for name in carried if uses_left(rules, name, spent) != 0)
    return _stats(rules, sheet.upp, tuple(sheet.skills.items()), left, sheet.armour)


def uses_left(rules: Rulebook, name: str, spent: Mapping[str, int]) -> int | None:
    """None for a weapon that never runs out."""
    uses = (rules.weapons.get(name) or rules.remedies[name]).uses
    return None if uses is None else uses - spent.get(name, 0)


def named(*modifiers: tuple[str, int]) -> Modifiers:
    """Only the modifiers that change the roll."""
    return tuple(modifier for modifier in modifiers if modifier[1])


def total(modifiers: Modifiers) -> int:
    return sum([value for _, value in modifiers])


@lru_cache(maxsize=1024)
def _stats(
    rules: Rulebook, upp: str, levels: Modifiers, carried: tuple[str, ...], armour: str
) -> CombatStats:
    values = [UPP_DIGITS.index(digit) for digit in upp]
    skills = dict(levels)
    weapons = {
        name: _weapon(rules, name, values, skills) for name in carried if name in rules.weapons
    }
    agility = ("DEX", characteristic_modifier(values[DEX]))
    return CombatStats(
        physique=(values[STR], values[DEX], values[END]),
        dex=values[DEX],
        stamina=values[STR] + values[END],
        life=values[STR] + values[DEX] + values[END],
        defence=Defence((armour,), rules.armour[armour].soak),
        weapons=weapons,
        best=_best_by_range(weapons.values()),
        best_spell=_best_by_range(
            weapon for weapon in weapons.values() if weapon.entry.kind == "spell"
        ),
        remedies=tuple(name for name in carried if name in rules.remedies),
        manoeuvres={
            "flank": named(("tactics", skills.get("tactics", 0)), agility),
            "infiltrate": named(("stealth", skills.get("stealth", 0)), agility),
        },
    )


def _weapon(rules: Rulebook, name: str, values: list[int], skills: dict[str, int]) -> WeaponStats:
    entry = rules.weapons[name]
    general_skill, characteristic = _SKILL_AND_CHARACTERISTIC[entry.kind]
    trained = [skills[skill] for skill in (name, general_skill) if skill in skills]
    skill = ("skill", max(trained)) if trained else ("untrained", rules.encounter.untrained_penalty)
    talent = CHARACTERISTICS[characteristic], characteristic_modifier(values[characteristic])
    modifiers = {
        band: named(("range", reach), skill, talent)
        for band, reach in enumerate(entry.range, 1)
        if reach is not None
    }
    scores = {
        band: ways_to_roll(rules.encounter.to_hit - total(added)) * entry.damage.twice_mean
        for band, added in modifiers.items()
    }
    return WeaponStats(name, entry, modifiers, scores)


def _best_by_range(weapons: Iterable[WeaponStats]) -> dict[int, WeaponStats]:
    """Ties go to the first listed."""
    best: dict[int, WeaponStats] = {}
    for weapon in weapons:
        for band, score in weapon.scores.items():
            if band not in best or score > best[band].scores[band]:
                best[band] = weapon
    return best
