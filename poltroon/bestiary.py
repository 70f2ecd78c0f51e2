"""The stock foes and the ready-made characters."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from poltroon.aacs.sheet import UPP_DIGITS, Sheet, make_sheet
from poltroon.dice import Dice
from poltroon.files import packaged_toml
from poltroon.profile import Profile
from poltroon.rulebook import default_rulebook


@cache
def _section(name: str) -> dict[str, Profile]:
    profiles = {}
    for title, entry in packaged_toml("bestiary.toml")[name].items():
        sheet = make_sheet(
            default_rulebook(),
            title,
            entry["upp"],
            entry["skills"].items(),
            entry["weapons"],
            entry.get("armour", "none"),
        )
        details = {key: entry[key] for key in ("temper", "doctrine", "threat", "about")}
        profiles[title] = Profile(sheet, **details)
    return profiles


def archetypes() -> Mapping[str, Profile]:
    return _section("archetypes")


def stock() -> Mapping[str, Profile]:
    """Everything that can be named as a foe, archetypes included."""
    return _section("foes") | _section("archetypes")


def is_stock_foe(sheet: Sheet) -> bool:
    """Under any name."""
    return any(replace(sheet, name=name) == foe.sheet for name, foe in _section("foes").items())


def renamed(profile: Profile, name: str) -> Profile:
    return replace(profile, sheet=replace(profile.sheet, name=name))


def as_character(archetype: Profile, name: str) -> Profile:
    return Profile(replace(archetype.sheet, name=name))


def random_character(name: str, dice: Dice) -> Profile:
    """An archetype's skills and gear, on characteristics of 2d6 each."""
    choices = list(archetypes().values())
    archetype = choices[dice.roll(len(choices)) - 1]
    return Profile(replace(archetype.sheet, name=name, upp=random_upp(dice)))


def random_upp(dice: Dice) -> str:
    return "".join(UPP_DIGITS[dice.roll() + dice.roll()] for _ in range(6))
