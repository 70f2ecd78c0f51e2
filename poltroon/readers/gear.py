"""One list of weapons, armour, abilities and a figure's own attacks, as a form takes it."""

import re
from dataclasses import dataclass, field

from poltroon.aacs.sheet import Sheet
from poltroon.errors import BadInput
from poltroon.names import clean, unknown
from poltroon.readers.entries import split_attacks, split_list
from poltroon.rulebook import Rulebook


@dataclass(slots=True)
class Gear:
    weapons: list[str] = field(default_factory=list)
    armour: str = "none"
    abilities: list[str] = field(default_factory=list)
    attacks: list[str] = field(default_factory=list)


def gear_as_typed(sheet: Sheet) -> str:
    armour = [] if sheet.armour == "none" else [sheet.armour]
    return ", ".join([*sheet.attacks, *sheet.weapons, *armour, *sheet.abilities])


def sort_gear(rules: Rulebook, text: str) -> Gear:
    gear = Gear()
    for part in split_attacks(text):
        if _is_an_attack(rules, part):
            gear.attacks.append(part)
            continue
        for item in split_list(part):
            if rules.lookup("armour", item):
                if gear.armour != "none":
                    both = f"{gear.armour} and {item}"
                    raise BadInput(f"A figure wears one armour, not {both}. Keep one.")
                gear.armour = item
            elif rules.lookup("weapons", item):
                gear.weapons.append(item)
            elif rules.lookup("effects", item):
                gear.abilities.append(item)
            else:
                raise _unknown(rules, item)
    return gear


def _is_an_attack(rules: Rulebook, text: str) -> bool:
    """It has a number, or names a condition after its own name."""
    if any(rules.lookup(catalogue, text) for catalogue in ("weapons", "armour", "effects")):
        return False
    _, *later = text.split()
    is_a_list = len(split_list(text)) > 1
    return bool(re.search(r"\d", text)) or (
        not is_a_list and any(rules.lookup("effects", word) for word in later)
    )


def _unknown(rules: Rulebook, item: str) -> BadInput:
    names = [*rules.names("weapons"), *rules.names("armour"), *rules.names("effects")]
    own = f"For an attack of its own, add dice: “{clean(item)[:20]} 2d6”."
    return BadInput(f"{unknown('weapon, armour or ability called', item, names)} {own}")
