"""Text as plain lines: Markdown, tables and generators' records all come out alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from poltroon.errors import BadInput
from poltroon.readers.labels import FOREIGN_SCORES, LISTS, STATS, meaning
from poltroon.readers.lists import MAX_LINE
from poltroon.readers.text.names import is_section
from poltroon.readers.text.respelling import respelled

MAX_LINES = 20_000
BOLD = 7  # a line that is all bold is the least of headings

_START = re.compile(
    r"[\s>]*(?:(#{1,6})(?![Aa][Tt]\b)\s*)?(?:([•▶►▷◆·+–-]|\*(?=\s))\s*)?(\d{1,3}[.)] )?"
)
_EMPHASIS = re.compile(r"(?<![\w*½])(\*{1,3}|_{1,3})(?=[^\s*_,;)])([^*]{1,4000}?)(?<=\S)\1(?!\*)")
_MARKUP = re.compile(
    r"</?[a-z]{1,8} ?/?>|`|==(?=\w)|(?<=\w)==|\[\[(?:[^][|]{0,80}\|)?|\]\]|\\(?=[^\w\s])"
)
_LINK = re.compile(r"\[([^][]{1,200})\]\((?:http|[#./])[^()\s]{0,300}\)")
_RULE = re.compile(r"[\s|:]*([-=*_])[-=*_\s|:]{2,}")
_RECORD = re.compile(r"((?:[^:;,|]{0,40}([:;,|])){2,8})([0-9A-F]{6}(?:-\w)?)\2(?=\S)(.*)")
_SEX = re.compile(r"(?i)[mf]|(?:fe)?male|\d+")


@dataclass(slots=True)
class Line:
    number: int
    text: str
    level: int = 0  # of a heading
    is_item: bool = False  # of a list
    follows_gap: bool = False

    @property
    def where(self) -> str:
        return f"Line {self.number}"


def lines_of(text: str) -> list[Line]:
    raws = text.split("\n")
    if len(raws) > MAX_LINES:
        raise BadInput(f"The text has more than {MAX_LINES} lines. Split it.")
    lines: list[Line] = []
    is_after_gap = True
    for number, raw in enumerate(raws, 1):
        if len(raw) > MAX_LINE:
            raise BadInput(f"Line {number} is over {MAX_LINE} characters long. Break it up.")
        if rule := _RULE.fullmatch(raw):
            if "|" in raw:
                lines[-1:] = [part for line in lines[-1:] for part in _table_heading(line)]
                continue
            if lines and not is_after_gap and lines[-1].follows_gap and ":" not in lines[-1].text:
                lines[-1].level = 1 if rule[1] == "=" else 2
        elif (line := _plain(number, raw)).text:
            line.follows_gap = is_after_gap
            is_after_gap = False
            first, *others = respelled(line.text)
            lines += [replace(line, text=first), *(Line(number, text) for text in others)]
            continue
        is_after_gap = True
    return list(_with_scores_labelled(lines))


def _plain(number: int, raw: str) -> Line:
    start = _START.match(raw)
    assert start
    text = _MARKUP.sub("", _LINK.sub(r"\1", raw[start.end() :].rstrip(" \t#")))
    is_bold = re.fullmatch(r"(\*\*|__)[^*]+\1", text) and not start[2]
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)).lstrip("*_")
    text = re.sub(r"(?<![\d*½)])[*_]+$", "", re.sub(r" {3,}", "\t", text)).strip()
    if text.startswith("|"):
        text = _row([cell.strip() for cell in text.strip("|").split("|")])
    elif (record := _RECORD.fullmatch(text)) and not re.search(r"[:;,|] |(?i:upp)", record[1]):
        fields = [field for field in record[1].split(record[2]) if field]
        name = " ".join(field for field in fields if not _SEX.fullmatch(field))
        rest = record[4] if record[2] == "," else record[4].replace(record[2], "\t")
        text = "\t".join([name, record[3], *filter(_SEX.fullmatch, fields), rest])
    return Line(
        number, text, len(start[1] or "") or BOLD * bool(is_bold), bool(start[2] or start[3])
    )


def _row(cells: list[str]) -> str:
    if len(cells) > 1 and re.fullmatch(r"[+-]?\d", cells[1]) and re.match(r"[^\W\d]{2}", cells[0]):
        return "\t".join([f"{cells[0]} {cells[1]}", *cells[2:]])  # a skill or a score
    if len(cells) == 2 and meaning(cells[0]) and not (meaning(cells[1]) or is_section(cells[1])):
        return f"{cells[0].rstrip(':')}: {cells[1]}"
    return "\t".join(cell or "-" for cell in cells)


def _table_heading(line: Line) -> list[Line]:
    """`| Skill | Level |` heads a list of skills."""
    first, *others = re.split(r"\t|: ", line.text, maxsplit=1)
    is_columns = others and not re.search(r"[\d,]", others[0]) and len(others[0].split()) < 9
    if (
        meaning(first) in LISTS
        and is_columns
        and re.search(r"\t|(?i:level|rank|note|dam)", line.text)
    ):
        return [Line(line.number, f"{first}:", follows_gap=line.follows_gap)]
    return [line]


def _with_scores_labelled(lines: list[Line]) -> Iterator[Line]:
    """A row of names over a row of numbers becomes one line: `STR 8`, `DEX 10`…"""
    is_used = False
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if is_used:
            is_used = False
            continue
        if below and len(line.text) < 300 and (pairs := _paired(line.text, below.text)):
            line.text = "\t".join(pairs)
            is_used = True
        yield line


def _paired(above: str, below: str) -> list[str]:
    if re.search(r"\d", above):
        return []
    below = re.sub(r"\s+(?=\((?:DM ?)?[+−–-]?\d\))", "", below)
    for separator in (r"\s*[\t|]\s*", r"[\s,;|]+"):
        names = re.split(separator, above)
        values = re.split(separator, below)
        keys = list(map(meaning, names))
        is_heading = "hd" in keys or sum(key in (*STATS, *FOREIGN_SCORES) for key in keys) > 2
        if is_heading and len(names) == len(values) > 1:
            pairs = list(zip(names, keys, values, strict=True))
            return [
                f"{name}: {value}" if key else f"{name.strip('-') or 'Row'}: {value}"
                for name, key, value in pairs
            ]
    return []
