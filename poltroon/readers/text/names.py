"""Telling a name from a heading, a sex or a career."""

import re

from poltroon.readers.vocabulary import CAREERS, GROUPS, SECTIONS, STORY_SECTIONS
from poltroon.text.english import singular

BIOGRAPHY = re.compile(
    r"(\b\d+ ?(?:yrs?|years?)\b\.?(?: old)?|\b(?:fe)?male\b(?:,? \d\d\b)?|[(\[][mf][)\]]"
    r"|(?<=\w )(?:[mf] \d\d\b|(?-i:[mf])(?=\s*$))|\baged?\b:?\s*\d+|\(?\b\d+\s*terms?\b\)?"
    r"|\b(?:terms?|rank)\b:?\s*\d+|\bm?cr\.?\s?\d[\d,.]*|\b\d[\d,.]*\s*(?:credits?|cr)\b)",
    re.IGNORECASE,
)
_HEADING_WORDS = SECTIONS | STORY_SECTIONS | {"service", "npc", "pc", "party", "crew", "roster"}
_EDGES = " \t,;:|([-–—"
_PARTICLES = {
    "the",
    "of",
    "de",
    "la",
    "le",
    "van",
    "von",
    "der",
    "al",
    "ibn",
    "bin",
    "at",
    "and",
    "or",
}


def _words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W\d_]+", text[:200].lower())]


def is_section(text: str) -> bool:
    """Such as `Skills and Training`, or `Term 2: Marines`."""
    words = set(_words(text))
    is_plain = words <= _HEADING_WORDS and words - {"a", "at", "and", "of", "the"}
    return bool(is_plain or re.match(r"(?i)(?:\w+ )?term\b", text))


def is_story(text: str) -> bool:
    return bool(STORY_SECTIONS.intersection(_words(text)))


def is_career(text: str) -> bool:
    words = _words(text)
    is_numbered = re.search(r" \d+$", text)  # Agent 47
    return bool(words and not is_numbered) and (CAREERS | {"m", "f", "of", "the"}).issuperset(words)


def has_career(text: str) -> bool:
    return bool(CAREERS.intersection(_words(text)))


def is_of_a_group(text: str) -> bool:
    return bool(GROUPS.intersection(_words(text)))


def is_capitalised(text: str) -> bool:
    words = [word for word in text.split() if word.strip("(") not in _PARTICLES]
    return 0 < len(words) <= 6 and not any(word[0].islower() for word in words)


def name_in(text: str) -> tuple[str, list[str]]:
    """The name, and the other pieces. A career is the name only if nothing else could be."""
    pieces = []
    for number, part in enumerate(BIOGRAPHY.split(text)):
        columns = [] if number % 2 else re.split(r"[\t|]| [–—-] |\s(?=\w+ ?:)", part)
        for column in (column.strip(_EDGES) for column in columns):
            head, *tail = re.split(r"(, | \()", column)
            # `Grak, the Red` is one name, and `Ann Oakes, Scout` is not.
            while tail and not (is_career(tail[1]) or (is_career(head) and " " in tail[1])):
                head = head + tail[0] + tail[1]
                tail = tail[2:]
            pieces += [(head, True), *((piece.strip(" )"), True) for piece in tail[1::2])]
        if number % 2:
            pieces.append((part, False))
    pieces = [(piece, may_be) for piece, may_be in pieces if piece.strip(" )].")]
    possible = [
        p for p, may_be in pieces if may_be and not (is_section(p) or p.isdecimal() or ":" in p)
    ]
    is_described = re.search(r"(?i)\b(?:fe)?male\b", text)  # `Male Scout` names nobody
    generic = "" if is_described else next(iter(possible), "")
    name = next((piece for piece in possible if not is_career(piece)), generic)
    if told := re.fullmatch(r"(.* (?:is|was|named|called|by|with)) ([A-Z].*)", name):
        return told[2], [told[1], *(piece for piece, _ in pieces if piece is not name)]
    return name, [piece for piece, _ in pieces if piece is not name]
