"""Spreadsheets: a header row, then a figure a row."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from poltroon.aacs.sheet import AVERAGE_UPP, CHARACTERISTICS, UPP_DIGITS
from poltroon.errors import Ambiguous, BadInput
from poltroon.names import clean, squash
from poltroon.readers.entries import (
    RawFigure,
    parse_skills,
    split_attacks,
    split_list,
    whole_number,
)

MAX_ROWS, MAX_COLUMNS = 5000, 100
HEADER_WITHIN = 50

STATS = tuple(name.lower() for name in CHARACTERISTICS)
DETAILS = ("count", "duel", "wounds", "temper", "doctrine", "about")
POWERS = ("abilities", "attacks")
FORMULA_STARTS = ("=", "+", "-", "@", "'")

_COLUMNS = {name: name for name in ("name", "upp", "skills", "weapons", "armour", *STATS, *DETAILS)}
_COLUMNS |= {name: name for name in POWERS}
_COLUMNS |= {
    "character": "name",
    "charactername": "name",
    "skill": "skills",
    "weapon": "weapons",
    "armor": "armour",
    "qty": "count",
    "quantity": "count",
    "strength": "str",
    "dexterity": "dex",
    "endurance": "end",
    "intelligence": "int",
    "education": "edu",
    "social": "soc",
    "socialstanding": "soc",
}

Row = Sequence[str]


def is_header(row: Row) -> bool:
    columns = {_COLUMNS.get(squash(cell[:40])) for cell in row[:MAX_COLUMNS]} - {None}
    return "name" in columns and len(columns) > 1


def delimited_rows(text: str) -> Iterator[Row] | None:
    """The rows of CSV or TSV text, or None if it has no header under any delimiter."""
    lines = [line for line in text.split("\n", MAX_ROWS)[:MAX_ROWS] if line.strip(" \t,;")]
    for line in lines[:HEADER_WITHIN]:
        for delimiter in ",;\t|":
            if is_header(
                next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            ):
                return _rows(text, delimiter)
    return None


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # Spaces after a closing quote are harmless, but strict reading refuses them.
    text = re.sub(rf'" +(?=[{re.escape(delimiter)}\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    done = 0
    try:
        for done, row in enumerate(reader, 1):  # noqa: B007 - the count names the faulty row
            yield row
    except csv.Error as error:
        raise BadInput(f"Row {done + 1}: {error}. Check its quotation marks.") from None


def table_figures(rows: Iterable[Row], warnings: list[str]) -> Iterator[RawFigure]:
    header: dict[str, int] | None = None
    width = 0
    for number, row in enumerate(rows, 1):
        if number > MAX_ROWS:
            raise BadInput(f"The sheet has more than {MAX_ROWS} rows. Delete the spare ones.")
        filled = [i for i, cell in enumerate(row) if cell.strip()]
        where = f"Row {number}"
        try:
            if is_header(row):
                header, width = _header(row, where, warnings), len(row)
            elif header is None or not "".join(row).strip(" \t-:"):  # empty, or a table's rule
                continue
            elif filled[-1] >= width:
                raise Ambiguous("it has more cells than the header. Put lists in quotation marks.")
            elif _is_remark(row, filled, header):
                warnings.append(f"{where}: “{clean(row[filled[0]])[:60]}” is no figure. Skipped.")
            else:
                cells = {key: _cell(row, i) for key, i in header.items()}
                gaps = [key for key in ("upp", *STATS) if cells.get(key) == ""]
                if gaps and not cells.get("upp") and not all(map(cells.get, STATS)):
                    warnings.append(f"{where}: {', '.join(gaps)} is empty, so 7 is used.")
                yield _figure(where, cells)
        except BadInput as error:
            raise BadInput(f"{where}: {error}") from None


def _is_remark(row: Row, filled: list[int], header: dict[str, int]) -> bool:
    """A note, a subheading or a total, rather than a figure."""
    if len(filled) == 1:
        return (
            filled[0] in (header["name"], min(header.values())) or filled[0] not in header.values()
        )
    is_equipped = any(header.get(key) in filled for key in ("skills", "weapons", "armour"))
    return squash(row[filled[0]]) in ("total", "totals", "sum") and not is_equipped


def _header(row: Row, where: str, warnings: list[str]) -> dict[str, int]:
    if any(cell.strip() for cell in row[MAX_COLUMNS:]):
        raise BadInput(f"it has more than {MAX_COLUMNS} columns. Delete the spare ones.")
    header: dict[str, int] = {}
    for i, cell in enumerate(row):
        key = _COLUMNS.get(squash(cell))
        if key in header:
            raise Ambiguous(f"two columns mean “{key}”. Delete or rename one.")
        if key:
            header[key] = i
        elif cell.strip():
            warnings.append(f"{where}: the column “{clean(cell)[:40]}” is not used.")
    return header


def _cell(row: Row, i: int) -> str:
    """Without the wrappings that keep a cell as text in a spreadsheet."""
    cell = row[i].strip() if i < len(row) else ""
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell


def _figure(where: str, cells: dict[str, str]) -> RawFigure:
    return RawFigure(
        where,
        cells["name"],
        _upp(cells),
        parse_skills(cells.get("skills", "")),
        split_list(cells.get("weapons", "")),
        cells.get("armour", ""),
        {key: cells[key] for key in DETAILS if key in cells},
        split_list(cells.get("abilities", "")),
        split_attacks(cells.get("attacks", "")),
    )


def _upp(cells: dict[str, str]) -> str:
    upp = undo_number_format(cells.get("upp", "").lstrip("'"))
    stats = {i: stat_digit(stat, cells[stat]) for i, stat in enumerate(STATS) if cells.get(stat)}
    if not upp:
        return "".join(stats.get(i, average) for i, average in enumerate(AVERAGE_UPP))
    for i, digit in stats.items():
        if upp[i : i + 1].upper() != digit:
            raise Ambiguous(f"the UPP {upp[:20]} and the {STATS[i]} column disagree. Clear one.")
    return upp


def stat_digit(stat: str, typed: str) -> str:
    if len(typed) == 1 and typed.upper() in UPP_DIGITS:
        return typed.upper()
    return UPP_DIGITS[whole_number(stat.upper(), typed, 0, len(UPP_DIGITS) - 1)]


def undo_number_format(upp: str) -> str:
    """`777777` survives being a number. `7777E7` and `077777` do not, and are never guessed."""
    if match := re.fullmatch(r"(\d{3})[,. '’\u202f]?(\d{3})(?:[.,]0+)?", upp):
        return match[1] + match[2]
    mangled = r"\d[.,]\d*[Ee][+-]?\d+|\d+[Ee]\+\d+|\d{7,}|\d{1,3}(?:[,. ]\d{3}){2,}|\d{1,5}"
    if re.fullmatch(mangled, upp):
        raise Ambiguous(
            f"the UPP “{upp[:20]}” has been turned into a number, as spreadsheets do to 7777E7"
            " or 077777. Format the column as text and type it again."
        )
    return upp
