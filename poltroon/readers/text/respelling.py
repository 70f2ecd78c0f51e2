"""Lines that say a usual thing in an unusual way, put in the usual way."""

import re

from poltroon.readers.text.statistics import block_marks, find_upp

_LIST = "skills|weapons?|armou?r|equipment|gear|possessions|benefits|inventory"
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^\[!\w+\][+-]? *", ""),  # a callout
        (r"^([\w ]{2,20}):: ", r"\1: "),
        (r"^(hit|armou?r)_(dice|class)", r"\1 \2"),
        (rf"^(?=[A-Z])((?i:{_LIST})) +(?!(?i:class|and|{_LIST})\b)(?=[A-Z][^:]*$)", r"\1: "),
        (r"(?<=[:,;] )(\d{1,2}(?:[+-]\d)?\**) (HD|hit dice)(?=[,;])", r"HD \1"),
        (r"(?<=[,;] )(\d) attacks?(?=[,;])", r"Att \1"),
        (r"(?<=[,;] )(\d+[d-]\d+(?:\+\d)?) damage(?=[,;.]|$)", r"Dam \1"),
    )
]
_SPREAD_UPP = re.compile(
    r"(?:(?<=[a-z:] )|(?<=[a-z] \())(?<!hp )"
    r"(?:[\dA-F]([ ,-])[\dA-F](?:\1[\dA-F]){4}|[\dA-F]{3}-[\dA-F]{2}[1-9A-F])(?![\w/-]| \d\b)"
)
_LEVEL = re.compile(r"(?:(?<=[,;(:] )|(?<=\()|^)(?:[CDEFHMT]|MU|Level |Lvl )(\d{1,2})\b")
_NEXT_BLOCK = re.compile(r"(?:[.;)] |\()(?=[^\W\d][^.;():]{0,80}[:(] ?(?:AC|HD)\b)")


def respelled(text: str) -> list[str]:
    """One line for each figure in it."""
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    if not any(map(str.isdecimal, text)):
        return [text]
    text = _SPREAD_UPP.sub(lambda found: re.sub(r"\W", "", found[0]), text)
    if block_marks(text) == {"ac"} and re.search(
        r"#AT|\bAtt\b|\bML\b|^Level \d", text, re.IGNORECASE
    ):
        text = _with_hit_dice(text)
    parts = []
    while at := _second_figure(text):
        parts.append(text[:at].rstrip("( "))
        text = text[at:]
    return [*parts, text]


def _with_hit_dice(text: str) -> str:
    """A leader is often given a level, or only hit points."""
    if (level := _LEVEL.search(text)) and not re.search(
        r"(?i)(?:save|sv):? $", text[: level.start()]
    ):
        return f"{text[: level.start()]}HD {level[1]} (from its level){text[level.end() :]}"
    return re.sub(r"(?i)\bhp:? (\d+)(?=[,;](?:.(?!HD))*$)", r"HD \1 hp", text, count=1)


def _second_figure(text: str) -> int:
    if first := re.search(r"\bHD\b", text):
        found = _NEXT_BLOCK.search(text, first.end())
        return found.end() if found and "HD" in text[found.end() :] else 0
    if (first := find_upp(text)) and (second := find_upp(rest := text[first.end() :])):
        ends = re.search(r"[;.,] (?=[A-Z][^;.,]*$)", rest[: second.start()])
        return first.end() + ends.end() if ends else 0
    return 0
