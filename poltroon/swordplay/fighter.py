"""A duellist, and how one is typed."""

import re
from dataclasses import dataclass, replace
from typing import Any

from poltroon.errors import BadInput
from poltroon.rulebook.book import Rulebook, default_rulebook
from poltroon.text.names import checked_name, clean, numbered, squash, unknown

MAX_STRENGTH = 100
MAX_HP = 100

_LIMITS = {
    "strength": (1, MAX_STRENGTH),
    "hp": (1, MAX_HP),
    "attack": (0, 3),
    "damage": (0, 10),
    "armour": (0, 10),
}
_SPELLINGS = {"str": "strength", "armor": "armour"}
_FLAGS = ("hero", "steady", "tough")
# `str 8` and `Armour: 2`, but not the second `Living Armour 2`.
_LOOSE_SETTING = re.compile(
    r"(?<!\S)(?:((?i:str|strength|hp)|attack|damage|armou?r) ?|"
    r"((?i:str|strength|hp|attack|damage|armou?r)) ?: ?)(?=[+-]?\d+\b)"
)


@dataclass(frozen=True, slots=True)
class Fighter:
    name: str
    strength: int
    hp: int
    hero: bool = False
    attack: int = 0
    damage: int = 0
    armour: int = 0
    steady: bool = False
    tough: bool = False
    powers: tuple[str, ...] = ()  # for display: their traits are already counted above

    def __post_init__(self) -> None:
        for trait, (least, most) in _LIMITS.items():
            value = getattr(self, trait)
            if not least <= value <= most:
                raise BadInput(f"{self.name}: {trait} must be {least} to {most}, not {value}.")


def parse_fighter(
    text: str, rules: Rulebook | None = None, unnamed: str = "Fighter", extra: str = ""
) -> Fighter:
    """Read `Sir Aldric str=6 hp=3 hero damage=1`. `extra` traits are laid over it."""
    rules = rules or default_rulebook()
    words = _words(text)
    start = next((i for i, word in enumerate(words) if "=" in word), len(words))
    # "Hero" and "Tom the Tough" are names; "Tom tough" has a trait.
    while start > 1 and not words[start - 1].istitle():
        length = _keyword_ending(words[1:start], rules)
        if not length:
            break
        start -= length
    return with_traits(" ".join(words[:start]) or unnamed, " ".join([*words[start:], extra]), rules)


def with_traits(name: str, traits: str, rules: Rulebook) -> Fighter:
    """Build a fighter from traits as typed. A later value replaces an earlier one."""
    values: dict[str, Any] = {}
    powers: dict[str, None] = {}
    words = _words(traits)
    while words:
        if "=" in words[-1]:
            values.setdefault(*_setting(words.pop()))
        elif length := _keyword_ending(words, rules):
            keyword = _keywords(rules)[squash("".join(words[-length:]))]
            del words[-length:]
            if keyword in _FLAGS:
                values.setdefault(keyword, True)
            else:
                powers[keyword] = None
        else:
            raise unknown(
                "trait", words[-1], [*_FLAGS, *rules.powers, *(f"{n}=N" for n in _LIMITS)]
            )
    values.setdefault("strength", rules.duel.strength)
    values.setdefault("hp", values["strength"])
    for power in powers:
        for trait, value in rules.powers[power]:
            had = values.get(trait, False)
            values[trait] = (had or value) if trait in _FLAGS else had + value
    return Fighter(checked_name(name), powers=tuple(reversed(powers)), **values)


def told_apart(first: Fighter, second: Fighter) -> tuple[Fighter, Fighter]:
    if first.name.casefold() != second.name.casefold():
        return first, second
    return first, replace(second, name=numbered(second.name, 1, [first.name])[0])


def _words(text: str) -> list[str]:
    text = _LOOSE_SETTING.sub(r"\1\2=", clean(text))
    text = re.sub(r"(?i)(?<!\S)(\d+) ?hp\b(?! ?=)", r"hp=\1", re.sub(r" ?= ?", "=", text))
    return [word.rstrip(",") for word in text.split() if word != ","]


def _keywords(rules: Rulebook) -> dict[str, str]:
    return {squash(keyword): keyword for keyword in (*rules.powers, *_FLAGS)}


def _keyword_ending(words: list[str], rules: Rulebook) -> int:
    """How many of the last words spell a flag or a power; 0 if none do."""
    keywords = _keywords(rules)
    lengths = range(min(len(words), 6), 0, -1)
    return next((n for n in lengths if squash("".join(words[-n:])) in keywords), 0)


def _setting(word: str) -> tuple[str, int]:
    typed, _, value = word.lower().partition("=")
    if typed in _FLAGS and value in ("yes", "no"):
        return typed, value == "yes"
    trait = _SPELLINGS.get(typed, typed)
    if trait not in _LIMITS:
        raise unknown("trait", typed, ["str", *_LIMITS])
    if not re.fullmatch(r"[+-]?\d{1,12}", value):
        raise BadInput(f"“{word}” needs a whole number, as in {typed}=2.")
    return trait, int(value)
