"""A file of figures, whatever its form. The content decides, not the file's name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, cast, get_args

from poltroon.aacs.orders import DoctrineName, Temper
from poltroon.aacs.state import MAX_FIGURES
from poltroon.errors import BadInput
from poltroon.figures.foes import Group, muster
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import make_sheet
from poltroon.readers.entries import Entry
from poltroon.readers.json_sheets import json_entries
from poltroon.readers.ledger import Ledger, quoted
from poltroon.readers.old_school.armour import ArmourScale, likely_direction
from poltroon.readers.old_school.conversion import Origin, convert
from poltroon.readers.scores import foreign_among, missing, upp_of, whole_number
from poltroon.readers.tables import delimited_rows, table_entries
from poltroon.readers.text.sheets import text_entries
from poltroon.readers.workbook import workbook_rows
from poltroon.rulebook.book import Rulebook, default_rulebook
from poltroon.swordplay.fighter import with_traits
from poltroon.text.files import check_size, decode
from poltroon.text.names import clean, fold, unknown

MAX_ROSTER = 1000
MAX_NOTE = 200

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(slots=True)
class Roster:
    ledger: Ledger
    groups: list[Group] = field(default_factory=list)
    origins: list[Origin | None] = field(default_factory=list)  # for each group
    assumed: ArmourScale | None = None  # of any armour class that could be read either way

    @property
    def profiles(self) -> list[Profile]:
        """One for each figure: a count of 2 gives `Spearman 1` and `Spearman 2`."""
        return muster(self.groups)

    @property
    def kinds(self) -> list[Profile]:
        """One for each entry, whatever its count."""
        return muster(Group(group.profile, 1) for group in self.groups)

    @property
    def warnings(self) -> list[str]:
        return [*self.ledger.left_out, *self.ledger.warnings, *self.ledger.doubts]


def read_roster(
    data: bytes, rules: Rulebook | None = None, armour_class: ArmourScale | None = None
) -> Roster:
    rules = rules or default_rulebook()
    roster = Roster(Ledger())
    entries: list[Entry] = []
    for entry in _entries(data, rules, roster.ledger):
        entries.append(entry)
        _check_total(len(entries))
    direction = armour_class or likely_direction(e.block.get("ac", "") for e in entries if e.block)
    seen: dict[str, str] = {}
    for entry in entries:
        try:
            group, origin = _group(entry, direction)
        except BadInput as error:
            roster.ledger.left_out.append(f"{entry.title}: {error}")
            continue
        name = group.profile.name
        if fold(name) in seen:
            first = seen[fold(name)].lower()
            roster.ledger.warn(entry.where, f"“{name}” is also at {first}. They are numbered.")
        seen.setdefault(fold(name), entry.where)
        roster.groups.append(group)
        roster.origins.append(origin)
        roster.assumed = direction if origin and origin.is_armour_assumed else roster.assumed
    _check_total(sum(group.count for group in roster.groups))
    if not roster.groups:
        raise _nobody(roster.ledger)
    return roster


def _entries(data: bytes, rules: Rulebook, ledger: Ledger) -> Iterable[Entry]:
    check_size(len(data))
    if data.startswith(_OLD_OFFICE):
        raise BadInput("That is an old or password-protected Office file. Save it as xlsx or CSV.")
    if data.startswith(_ZIP):
        return table_entries(workbook_rows(data, ledger.warnings), rules, ledger)
    text = decode(data)
    if re.match(r"\s*(?://.*\s*)?(?:\[\s*)?{", text):
        return json_entries(data, rules, ledger)
    if rows := delimited_rows(text):
        return table_entries(rows, rules, ledger)
    return text_entries(text, rules, ledger)


def _check_total(figures: int) -> None:
    if figures > MAX_ROSTER:
        raise BadInput(f"The file holds more than {MAX_ROSTER} figures. Split it.")


def _nobody(ledger: Ledger) -> BadInput:
    if causes := ledger.left_out:
        more = f" {len(causes) - 3} more could not be read either." if causes[3:] else ""
        return BadInput(" ".join(causes[:3]) + more)
    return BadInput(
        "No characters were found. Each needs a name and a UPP, as in “Aldric 9A8776 Sword-2”, or"
        " old-school hit dice; a spreadsheet needs a header row with a name column."
    )


def _group(entry: Entry, direction: ArmourScale) -> tuple[Group, Origin | None]:
    if entry.fault:
        raise BadInput(entry.fault)
    details = {key: clean(value) for key, value in entry.details.items()}
    count = whole_number("count", details.get("count", "1"), 1, MAX_FIGURES)
    if entry.block is None:
        return Group(_profile(entry, details), count), None
    profile, origin = convert(entry.rules, entry.name, entry.block, direction)
    return Group(profile, count), origin


def _profile(entry: Entry, details: dict[str, str]) -> Profile:
    upp = upp_of(entry.upp, entry.scores, entry.blank_score)
    gear = entry.gear
    carried = gear.weapons, gear.armour, gear.abilities, gear.attacks
    sheet = make_sheet(entry.rules, entry.name, upp, entry.skills.levels, *carried)
    for key in ("duel", "about"):
        if len(details.get(key, "")) > MAX_NOTE:
            raise BadInput(f"“{key}” is over {MAX_NOTE} characters. Shorten it.")
    with_traits(sheet.name, details.get("duel", ""), entry.rules)
    profile = Profile(
        sheet,
        details.get("duel", ""),
        whole_number("wounds", details.get("wounds", "0"), 0, 99),
        _choice("temper", details, Temper),
        _choice("doctrine", details, DoctrineName),
        about=details.get("about", ""),
    )
    _account_for_the_rest(entry)
    return profile


def _account_for_the_rest(entry: Entry) -> None:
    if gaps := missing(entry.upp, entry.scores):
        entry.warn(entry.where, f"No {', '.join(gaps)} is given, so {entry.blank_score} is used.")
    if foreign := foreign_among(entry.scores):
        entry.warn(entry.where, f"Another game's scores are not used: {', '.join(foreign)}.")
    for item in entry.skills.unclear:
        entry.warn(entry.where, f"The skill “{quoted(item)}” is unclear, and is left out.")
    entry.ledger.doubts += [f"{entry.title}: {doubt}" for doubt in entry.skills.doubts]


def _choice(key: str, details: dict[str, str], options: object) -> Any:
    typed = details.get(key)
    if typed is not None and fold(typed) not in get_args(options):
        raise unknown(key, typed, cast(tuple[str, ...], get_args(options)))
    return typed and fold(typed)
