"""A file of characters, whatever its form. The content decides, not the file's name."""

import re
from collections.abc import Iterable

from poltroon.errors import BadInput
from poltroon.files import check_size, decode
from poltroon.readers.entries import RawFigure, Roster, build_roster
from poltroon.readers.export import json_figures
from poltroon.readers.tables import delimited_rows, table_figures
from poltroon.readers.traveller import text_figures
from poltroon.readers.workbook import workbook_rows
from poltroon.rulebook import Rulebook, default_rulebook

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_roster(data: bytes, rules: Rulebook | None = None) -> Roster:
    rules = rules or default_rulebook()
    warnings: list[str] = []
    return build_roster(_figures(data, rules, warnings), rules, warnings)


def _figures(data: bytes, rules: Rulebook, warnings: list[str]) -> Iterable[RawFigure]:
    check_size(len(data))
    if data.startswith(_OLD_OFFICE):
        raise BadInput("That is an old or password-protected Office file. Save it as xlsx or CSV.")
    if data.startswith(_ZIP):
        return table_figures(workbook_rows(data, warnings), warnings)
    text = decode(data)
    if re.match(r"\s*(?://.*\s*)?{", text):
        return json_figures(data)
    if rows := delimited_rows(text):
        return table_figures(rows, warnings)
    return text_figures(text, rules, warnings)
