"""Spreadsheets: a header row, then a figure a row."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from poltroon.errors import Ambiguous, BadInput
from poltroon.figures.sheet import AVERAGE_UPP
from poltroon.readers.entries import Entry
from poltroon.readers.labels import BLOCK, LISTS, meaning
from poltroon.readers.ledger import Ledger, quoted
from poltroon.readers.scores import undo_number_format
from poltroon.readers.text.statistics import has_statistics
from poltroon.rulebook.book import Rulebook
from poltroon.text.names import squash

MAX_ROWS = 5000
MAX_COLUMNS = 100
HEADER_WITHIN = 50
FORMULA_STARTS = ("=", "+", "-", "@", "'")

_MAY_REPEAT = "weapons", "gear", "skills", "special", "ac"

Row = Sequence[str]


def _keys(row: Row) -> set[str]:
    return set(filter(None, map(meaning, row[:MAX_COLUMNS])))


def is_header(row: Row) -> bool:
    keys = _keys(row)
    return "name" in keys and len(keys) > 1


def delimited_rows(text: str) -> Iterator[Row] | None:
    """The rows of CSV or TSV text, or None if it is no table of figures."""
    lines = [line for line in text.split("\n", MAX_ROWS)[:MAX_ROWS] if line.strip(" \t,;")]
    for number, line in enumerate(lines[:HEADER_WITHIN]):
        for delimiter in ",;\t|":
            row = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            if is_header(row):
                # A sheet in Markdown may have a table of its weapons, by name.
                is_of_figures = _keys(row) & {"upp", "scores", "str", "hd"}
                others = [other for other in lines[:HEADER_WITHIN] if delimiter not in other]
                is_a_part = any(has_statistics(other[:300]) for other in lines[:number] + others)
                return _rows(text, delimiter) if is_of_figures or not is_a_part else None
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


def table_entries(rows: Iterable[Row], rules: Rulebook, ledger: Ledger) -> Iterator[Entry]:
    header: _Header | None = None
    for number, row in enumerate(rows, 1):
        if number > MAX_ROWS:
            raise BadInput(f"The sheet has more than {MAX_ROWS} rows. Delete the spare ones.")
        where = f"Row {number}"
        filled = [cell for cell in row if cell.strip()]
        if is_header(row) and not (header and any(re.match(r"\w?\w?\d", cell) for cell in row)):
            header = _Header(row, where, ledger)
        elif not "".join(row).strip(" \t-:"):  # empty, or a table's rule
            continue
        elif header is None:
            ledger.pass_over(rules, where, ", ".join(filled))
        elif header.is_remark(row):
            ledger.warn(where, f"“{quoted(filled[0])}” is no figure. Skipped.")
        else:
            entry = Entry(rules, ledger, where, blank_score=AVERAGE_UPP[0])
            try:
                header.fill(entry, row)
            except BadInput as error:
                entry.fault = str(error)
            yield entry


class _Header:
    def __init__(self, row: Row, where: str, ledger: Ledger) -> None:
        if any(cell.strip() for cell in row[MAX_COLUMNS:]):
            raise BadInput(
                f"{where}: it has more than {MAX_COLUMNS} columns. Delete the spare ones."
            )
        self.labels = row
        self.columns: dict[int, str] = {}
        headings = set(map(squash, row))
        keys = _keys(row)
        self.is_old_school = "hd" in keys and not keys & {"upp", "end"}
        for i, cell in enumerate(row):
            key = meaning(cell)
            if key == "scores":
                key = None if keys & {"upp", "str"} else "upp"
            is_of_a_block = key in BLOCK and (self.is_old_school or key != "attacks")
            is_used = key and (key in ("name", "count") or is_of_a_block == self.is_old_school)
            is_second = key in self.columns.values() and key not in _MAY_REPEAT
            if is_second and squash(cell) in (key, "armor"):
                raise Ambiguous(f"{where}: two columns mean “{key}”. Delete or rename one.")
            # `Monster` is the name only where no column says so more plainly.
            usual = {"name", "character", "charactername"} if key == "name" else {key}
            is_outranked = squash(cell) not in usual and usual & headings and key not in _MAY_REPEAT
            if key and is_used and not (is_second or is_outranked):
                self.columns[i] = key
            elif cell.strip():
                ledger.warn(where, f"the column “{quoted(cell)}” is not used.")
        self.name = next(i for i, key in self.columns.items() if key == "name")

    def is_remark(self, row: Row) -> bool:
        """Whether the row is a note, a subheading or a total, rather than a figure."""
        filled = [i for i, cell in enumerate(row) if cell.strip()]
        if len(filled) == 1:
            return filled[0] in (self.name, min(self.columns)) or filled[0] not in self.columns
        is_equipped = any(self.columns.get(i) in LISTS for i in filled)
        return squash(row[filled[0]]) in ("total", "totals", "sum") and not is_equipped

    def fill(self, entry: Entry, row: Row) -> None:
        entry.name = _cell(row, self.name)
        entry.block = {} if self.is_old_school else None
        if any(cell.strip() for cell in row[len(self.labels) :]):
            raise Ambiguous("It has more cells than the header. Put lists in quotation marks.")
        # Armour that has its own column comes before any among the gear.
        for i, label in sorted(
            enumerate(self.labels), key=lambda c: self.columns.get(c[0]) == "gear"
        ):
            key = self.columns.get(i)
            cell = _cell(row, i)
            if key == "upp":
                entry.upp = undo_number_format(cell.lstrip("'"))
            elif key and key != "name":
                entry.take(entry.where, key, label, cell)
            elif not label.strip():
                entry.pass_over(entry.where, cell)


def _cell(row: Row, i: int) -> str:
    """Without the wrappings that keep a cell as text in a spreadsheet."""
    cell = row[i].strip() if i < len(row) else ""
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell
