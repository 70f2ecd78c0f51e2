"""From a figure as some file wrote it to a checked profile."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, cast, get_args

from poltroon.aacs.orders import DoctrineName, Temper
from poltroon.aacs.own_attacks import own_attack, tidy
from poltroon.aacs.sheet import (
    AVERAGE_UPP,
    MAX_ABILITIES,
    MAX_ATTACKS,
    MAX_WEAPONS,
    equipment,
    make_sheet,
)
from poltroon.aacs.state import MAX_FIGURES
from poltroon.errors import BadInput
from poltroon.foes import Group, muster
from poltroon.names import clean, fold, unknown
from poltroon.profile import Profile
from poltroon.rulebook import Catalogue, Rulebook
from poltroon.swordplay.fighter import with_traits

MAX_ROSTER = 1000
MAX_NOTE = 200
MAX_LINE = 4500  # room for the most skills, with the longest names

_NOTHING = {"", "none", "nil", "no", "n/a", "na", "-", "no armour", "no armor", "(none)"}
# A name, then its level: `Sword-2`, `Gun Combat (slug) 1`, `Stealth: +1`, `Psion-0(C)`.
# Every repeat is bounded, or a long line would take quadratic time.
_SKILL = re.compile(
    r"(?<![^\W\d])(?P<name>[^\W\d_](?:[^\d,;:=()]|\([^()]{0,40}\)|\d(?!\d{0,3}\b)){0,63}?)\s{0,9}"
    r"(?:[:=]\s*(?P<signed>[+-]?\d{1,3})|[-–—−+]?\s*(?P<level>\d{1,3})|\((?P<bracketed>\d{1,3})\))"
    r"(?!\.?\w)(?: ?\([^()]{0,40}\))?"
)


@dataclass(slots=True)
class RawFigure:
    """Everything is still text. `where` names its place in the file."""

    where: str
    name: str = ""
    upp: str = AVERAGE_UPP
    skills: list[tuple[str, int]] = field(default_factory=list)
    weapons: list[str] = field(default_factory=list)
    armour: str = ""
    details: dict[str, str] = field(default_factory=dict)  # count, duel, wounds and the rest
    abilities: list[str] = field(default_factory=list)
    attacks: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Roster:
    groups: list[Group] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def profiles(self) -> list[Profile]:
        """One for each figure: a count of 2 gives `Spearman 1` and `Spearman 2`."""
        return muster(self.groups)

    @property
    def kinds(self) -> list[Profile]:
        """One for each entry, whatever its count."""
        return muster(Group(group.profile, 1) for group in self.groups)


def is_nothing(text: str) -> bool:
    return fold(text).rstrip(".") in _NOTHING


def _check_length(text: str) -> None:
    if len(text) > MAX_LINE:
        raise BadInput(f"A list runs past {MAX_LINE} characters. Shorten it.")


def split_list(text: str) -> list[str]:
    _check_length(text)
    parts = re.split(r"[,;/|\n](?![^()]{0,60}\))| and | & ", text) if not is_nothing(text) else []
    return [item for part in parts if not is_nothing(item := clean(part).rstrip("."))]


def split_attacks(text: str) -> list[str]:
    """An attack's name may have an `and` in it."""
    _check_length(text)
    parts = re.split(r"[,;\n]", text)
    return [item for part in parts if not is_nothing(item := clean(part).rstrip("."))]


def find_skills(text: str) -> tuple[list[tuple[str, int]], str]:
    """The skills that have a level, and the text left over."""
    if not any(map(str.isdecimal, text)):
        return [], text
    skills = [
        (match["name"].strip(), int(match["signed"] or match["level"] or match["bracketed"]))
        for match in _SKILL.finditer(text)
    ]
    return skills, _SKILL.sub(",", text)


def parse_skills(text: str) -> list[tuple[str, int]]:
    """A list that holds nothing but skills. One without a level is level 0."""
    _check_length(text)
    skills = []
    for item in [] if is_nothing(text) else re.split(r"[,;|\n](?![^()]{0,60}\))", text):
        found, rest = find_skills(clean(item))
        rest = rest.strip(" ,./")
        if rest and (found or re.search(r"\d", rest)):
            raise BadInput(f"The skill “{clean(item)[:60]}” is unclear. Write it like Sword-2.")
        skills += found or ([] if is_nothing(rest) else [(rest, 0)])
    return skills


def build_roster(figures: Iterable[RawFigure], rules: Rulebook, warnings: list[str]) -> Roster:
    roster, total = Roster(warnings=warnings), 0
    seen: dict[str, str] = {}
    for raw in figures:
        try:
            group = _group(raw, rules, roster.warnings)
        except BadInput as error:
            raise BadInput(f"{raw.where}: {error}") from None
        name = group.profile.name
        if (first := seen.setdefault(fold(name), raw.where)) != raw.where:
            warnings.append(f"{raw.where}: “{name}” is also at {first.lower()}. They are numbered.")
        roster.groups.append(group)
        if (total := total + group.count) > MAX_ROSTER:
            raise BadInput(f"The file holds more than {MAX_ROSTER} figures. Split it.")
    if not roster.groups:
        raise BadInput(
            "No characters were found. Each needs a name and a UPP, as in"
            " “Aldric 9A8776 Sword-2”; a spreadsheet needs a header row with a name column."
        )
    return roster


def _group(raw: RawFigure, rules: Rulebook, warnings: list[str]) -> Group:
    def known(catalogue: Catalogue, typed: str, outcome: str) -> str | None:
        # Sheets add notes and amounts: `Cutlass (3D)`, `2 daggers`.
        bare = re.sub(r"\s*\([^()]*\)|^(?:an?|\d+x?) | x ?\d+$", "", typed, flags=re.IGNORECASE)
        for spelling in (typed, bare, bare.removesuffix("s"), re.sub(r"(?i) armou?r$", "", bare)):
            if name := rules.lookup(catalogue, spelling):
                return name
        try:
            return equipment(rules, catalogue, typed)
        except BadInput as error:
            warnings.append(f"{raw.where}, {clean(raw.name)}: {error} {outcome}")
            return None

    if len(set(raw.weapons)) > 2 * MAX_WEAPONS:
        raise BadInput(f"A figure carries at most {MAX_WEAPONS} weapons. Drop some.")
    if len(raw.abilities) + len(raw.attacks) > 2 * (MAX_ABILITIES + MAX_ATTACKS):
        raise BadInput(
            f"A figure has at most {MAX_ABILITIES} abilities and {MAX_ATTACKS} attacks. Drop some."
        )
    weapons = [
        name
        for typed in dict.fromkeys(raw.weapons)
        if (name := known("weapons", typed, "Left out."))
    ]
    armour = None if is_nothing(raw.armour) else known("armour", raw.armour, "Wears none for now.")
    abilities = [name for typed in raw.abilities if (name := known("effects", typed, "Left out."))]
    gear = weapons, armour or "none", abilities, list(_readable_attacks(raw, rules, warnings))
    sheet = make_sheet(rules, raw.name, raw.upp, raw.skills, *gear)
    details = {key: clean(value) for key, value in raw.details.items() if value.strip()}
    for key in ("duel", "about"):
        if len(details.get(key, "")) > MAX_NOTE:
            raise BadInput(f"“{key}” is over {MAX_NOTE} characters. Shorten it.")
    with_traits(sheet.name, details.get("duel", ""), rules)
    profile = Profile(
        sheet,
        details.get("duel", ""),
        whole_number("wounds", details.get("wounds", "0"), 0, 99),
        _choice("temper", details, Temper),
        _choice("doctrine", details, DoctrineName),
        about=details.get("about", ""),
    )
    return Group(profile, whole_number("count", details.get("count", "1"), 1, MAX_FIGURES))


def _readable_attacks(raw: RawFigure, rules: Rulebook, warnings: list[str]) -> Iterator[str]:
    for typed in raw.attacks:
        try:
            own_attack(rules, tidy(typed))
            yield typed
        except BadInput as error:
            warnings.append(f"{raw.where}, {clean(raw.name)}: {error} Left out.")


def whole_number(what: str, typed: str, least: int, most: int) -> int:
    # Spreadsheets write 2 as 2.0, 2,00 or 2E+00. Three decimals could be thousands.
    plain = re.fullmatch(r"\+?\d{1,6}(?:[.,]00?)?|\d(?:[.,]\d{1,9})?[Ee]\+?0?\d", typed.strip())
    value = Decimal(plain[0].replace(",", ".")) if plain else None
    if value is None or value % 1 or not least <= value <= most:
        raise BadInput(f"{what} must be a whole number from {least} to {most}, not “{typed[:20]}”.")
    return int(value)


def _choice(key: str, details: dict[str, str], options: object) -> Any:
    typed = details.get(key)
    if typed is not None and fold(typed) not in get_args(options):
        raise unknown(key, typed, cast(tuple[str, ...], get_args(options)))
    return typed and fold(typed)
