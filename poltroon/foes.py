"""Foes as a GM types them: `3 goblins`, `goblin x3`, `2d6 Wolves, an ogre named Grak`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from poltroon.aacs.state import MAX_FIGURES
from poltroon.bestiary import renamed
from poltroon.dice import Dice, Formula
from poltroon.errors import BadInput
from poltroon.names import MAX_NAME, checked_name, clean, fold, numbered, unknown
from poltroon.profile import Profile

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {word: n for n, word in enumerate(_NUMBERS.split(), 1)} | {"a": 1, "an": 1, "the": 1}
_AMOUNT = r"\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,3}d(?:[+-]\d{1,3})?|\d{1,9}"
_COUNT_FIRST = re.compile(rf"({_AMOUNT}|{'|'.join(_WORDS)})(?: ?[x×*])? (.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(.+?)(?: x| ?[×*]| \(x?) ?({_AMOUNT})\)?", re.IGNORECASE)
_LATER = re.compile(
    r"(.+?) \(?(?:(?:arriv\w+ )?(?:in|at|on|from) )?round (\d{1,9})\)?", re.IGNORECASE
)
LAST_ARRIVAL = 200
_BANDS = {
    "wolves": "pack",
    "dead": "horde",
    "vermin": "swarm",
    "soldiers": "troop",
    "army": "squad",
}
_PLURALS = (("man", "men"), ("mouse", "mice"), ("lf", "lves"), ("arf", "arves"), ("ief", "ieves"))


@dataclass(frozen=True, slots=True)
class Group:
    profile: Profile
    count: int
    arrives: int | None = None  # the round, if it comes later


def plural(name: str) -> str:
    if not name.lower().endswith(("shaman", "human", "chief")):
        for one, many in _PLURALS:
            if name.lower().endswith(one):
                return name[: 1 - len(one)] + many[1:]
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name}es" if re.search(r"(s|x|z|ch|sh)$", name) else f"{name}s"


def find_kind(typed: str, known: Mapping[str, Profile]) -> Profile:
    return _Kinds(known).find(typed)


class _Kinds:
    """Foes by their whole names, singular or plural. A near miss is suggested, never taken."""

    def __init__(self, known: Mapping[str, Profile]) -> None:
        self._known, self._spellings = known, {fold(n): p for n, p in reversed(list(known.items()))}
        for name, profile in known.items():
            for spelling in (fold(plural(name)), f"{fold(name)}s"):
                self._spellings.setdefault(spelling, profile)

    def __contains__(self, typed: str) -> bool:
        return fold(typed) in self._spellings

    def find(self, typed: str) -> Profile:
        if typed not in self:
            cause = unknown("foe called", typed, self._known, listing=False)
            raise BadInput(f"{cause} /bestiary lists them all, and /monster create adds one.")
        return self._spellings[fold(typed)]


def parse_foes(text: str, known: Mapping[str, Profile], dice: Dice) -> list[Group]:
    kinds = _Kinds(known)
    items = [item for part in re.split(r"[,;\n]", text) for item in _split_and(clean(part), kinds)]
    groups = [_group(item, kinds, dice) for item in items]
    if not groups:
        raise BadInput("No foes were named. Type some, such as “3 goblins, ogre”.")
    if (total := sum(group.count for group in groups)) > MAX_FIGURES:
        raise BadInput(f"That is {total} figures, and a side holds {MAX_FIGURES}. Bring fewer.")
    return groups


def _split_and(part: str, known: _Kinds) -> list[str]:
    if _count_and_kind(part, known)[1] in known:
        return [part]
    items = re.split(r"(?:^| )(?:and|&|\+) ", part, flags=re.IGNORECASE)
    return [item for item in items if item]


def _count_and_kind(item: str, known: _Kinds) -> tuple[str, str]:
    if item in known:
        return "1", item
    if match := _COUNT_FIRST.fullmatch(item):
        return match[1], match[2]
    if match := _COUNT_LAST.fullmatch(item):
        return match[2], match[1]
    return "1", item


def _group(item: str, known: _Kinds, dice: Dice) -> Group:
    if (later := _LATER.fullmatch(item)) and _count_and_kind(item, known)[1] not in known:
        if not 0 < int(later[2]) <= LAST_ARRIVAL:
            raise BadInput(f"“{item}” must name a round from 1 to {LAST_ARRIVAL}.")
        return replace(_group(later[1], known, dice), arrives=int(later[2]))
    described, *nickname = re.split(r" (?:named|called) ", item, maxsplit=1, flags=re.IGNORECASE)
    amount, kind = _count_and_kind(item, known)
    if kind in known:
        nickname = []
    else:
        amount, kind = _count_and_kind(described, known)
    profile = known.find(kind)
    if amount.isdecimal():
        count = int(amount)
    elif amount.lower() in _WORDS:
        count = _WORDS[amount.lower()]
    else:
        formula = Formula.parse(amount)
        count = max(1, sum(formula.roll(dice)) + formula.bonus)
    if not count:
        raise BadInput(f"“{item}” is nobody. Give a count of at least 1.")
    return Group(renamed(profile, checked_name(nickname[0])) if nickname else profile, count)


def is_rolled(typed: str) -> bool:
    """Whether any count is given as dice."""
    return bool(re.search(r"(?<![^\W\d])(?:\d*d\d+|\d+d)\b", typed, re.IGNORECASE))


def muster(groups: Iterable[Group], taken: Iterable[str] = ()) -> list[Profile]:
    """A profile for each figure, numbered on from the names that are taken."""
    groups, names = list(groups), list(taken)
    series: dict[str, list[str]] = {}
    for name in dict.fromkeys(group.profile.name for group in groups):
        count = sum(group.count for group in groups if group.profile.name == name)
        series[name] = numbered(name, count, names)
        names += series[name]
    return [
        renamed(group.profile, series[group.profile.name].pop(0))
        for group in groups
        for _ in range(group.count)
    ]


def side_name(groups: list[Group]) -> str:
    """`Goblins`, `Ogre` or `Ogre's band`."""
    chief = ringleader(groups)
    if any(group.profile.name != chief.name for group in groups):
        return band_of(chief.name, _BANDS.get(next(iter(chief.company), ""), "band"))
    return plural(chief.name)[:MAX_NAME] if sum(g.count for g in groups) > 1 else chief.name


def band_of(leader: str, word: str = "band") -> str:
    return f"{leader[: MAX_NAME - len(word) - 3].rstrip()}'s {word}"


def ringleader(groups: list[Group]) -> Profile:
    """The strongest leads, and the side takes its doctrine."""
    profiles = (group.profile for group in groups)
    return max(profiles, key=lambda profile: (profile.might, profile.sheet.leadership))
