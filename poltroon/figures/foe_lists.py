"""Foes as a GM types them: `3 goblins plus an ogre named Grak, 2d6 wolves in round 3`.

A name can hold commas, numbers and `and`, so the list is never split beforehand. At each place the
longest known name is taken.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from poltroon.aacs.state import MAX_FIGURES
from poltroon.dice import Dice, Formula
from poltroon.errors import BadInput
from poltroon.figures.bestiary import renamed
from poltroon.figures.foe_names import Kinds
from poltroon.figures.foes import Group
from poltroon.figures.profile import Profile
from poltroon.text.english import number_in_words
from poltroon.text.names import MAX_NAME, checked_name, clean

LAST_ARRIVAL = 200

_DICE = r"(?:\d{0,3}d\d{1,3}|\d{1,3}d)(?: ?[+–−-] ?\d{1,3})?"
_AMOUNT = rf"{_DICE}|\d{{1,3}}(?: ?[–-] ?| to )\d{{1,3}}|\d{{1,9}}"
_COUNT = re.compile(rf"({_AMOUNT})(?: ?[x×*])? ", re.IGNORECASE)
_COUNT_AFTER = re.compile(rf"(?: x| ?[×*]| \(x?|:) ?({_AMOUNT})\)?(?!\w)", re.IGNORECASE)
_LATER = re.compile(r" \(?(?:(?:arriv\w+ )?(?:in|at|on|from) )?round (\d{1,9})\)?", re.IGNORECASE)
_NAMED = re.compile(r" (?:named|called) ", re.IGNORECASE)
_BETWEEN = re.compile(r"(?: ?[,;.]|(?: |(?<=[,;]))(?:and|plus|&|\+)(?= ))+ ?|$", re.IGNORECASE)
_QUOTED = re.compile(r"[\"“„«]([^\"“”»]+)[\"”“»]|['‘](.+?)['’](?!\w)")
_SUFFIXES = _COUNT_AFTER, _LATER, _NAMED


@dataclass(slots=True)
class _Item:
    profile: Profile
    is_plural: bool
    span: tuple[int, int]  # where in the text its kind is named
    amount: str = ""  # digits, a span or dice
    names: list[str] = field(default_factory=list)
    arrives: int | None = None


def _tidy(text: str) -> str:
    return clean(text.replace("\n", ", "))


class _List:
    def __init__(self, text: str, kinds: Kinds) -> None:
        self.text = _tidy(text)
        self.kinds = kinds

    def items(self, is_strict: bool = True) -> Iterator[_Item]:
        start = None if self._counted(0) else re.match(r"(?i)[,; ]*(?:(?:and|&|\+) )?", self.text)
        at = start.end() if start else 0
        while at < len(self.text):
            found = self._counted(at) or self._titled(at)
            if not found:
                if is_strict:
                    raise self._unknown(at)
                at = next(_BETWEEN.finditer(self.text, at + 1)).end()
                continue
            item, at = found
            at = self._suffixes(item, at)
            between = _BETWEEN.match(self.text, at)
            at = between.end() if between else at + 1
            yield item

    def _counts(self, at: int) -> Iterator[tuple[str, int]]:
        """Each way to read a count here, and where the name would then begin."""
        if found := _COUNT.match(self.text, at):
            yield found[1], found.end()
        words = self.text[at : at + 40].split(" ")[:-1]
        for length in range(min(len(words), 4), 0, -1):
            phrase = " ".join(words[:length])
            number = None if phrase.isdecimal() else number_in_words(phrase)
            if number is not None:
                yield str(number), at + len(phrase) + 1

    def _ends_a_name(self, at: int) -> bool:
        if any(pattern.match(self.text, at) for pattern in (_BETWEEN, *_SUFFIXES)):
            return True
        return self.text[at] == " " and any(self._counts(at + 1))

    def _counted(self, at: int) -> tuple[_Item, int] | None:
        for amount, start in (("", at), *self._counts(at)):
            for end in range(min(start + MAX_NAME + 4, len(self.text)), start, -1):
                is_an_edge = not self.text[end - 1 : end + 1].isalpha() or end == len(self.text)
                kind = self.kinds.get(self.text[start:end]) if is_an_edge else None
                if kind and self._ends_a_name(end):
                    return _Item(*kind, (start, end), amount), end
        return None

    def _titled(self, at: int) -> tuple[_Item, int] | None:
        """Read a foe whose own name comes first, as in `Grak the ogre`."""
        name = re.compile(r"([^\W\d][^,;]{0,31}?) the ", re.IGNORECASE).match(self.text, at)
        if not name or " and " in name[1]:
            return None
        found = self._counted(name.end())
        if not found:
            return None
        item, end = found
        return None if item.amount else (replace(item, names=[name[1]]), end)

    def _suffixes(self, item: _Item, at: int) -> int:
        while True:
            if found := _LATER.match(self.text, at):
                if not 0 < int(found[1]) <= LAST_ARRIVAL:
                    raise BadInput(f"“{found[0].strip()}” must name one from 1 to {LAST_ARRIVAL}.")
                item.arrives = int(found[1])
                at = found.end()
            elif found := _COUNT_AFTER.match(self.text, at):
                if item.amount not in ("", "1"):
                    raise BadInput(f"{item.profile.name} has two counts. Keep one.")
                item.amount = found[1]
                at = found.end()
            elif found := _NAMED.match(self.text, at):
                at = self._names(item, found.end())
            else:
                return at

    def _names(self, item: _Item, at: int) -> int:
        most = MAX_FIGURES if item.is_plural else 1
        if item.amount.isdecimal():
            most = int(item.amount)
        while True:
            quoted = _QUOTED.match(self.text, at)
            if quoted and self._ends_a_nickname(quoted.end()):
                name = quoted[1] or quoted[2]
                end = quoted.end()
            else:
                end = next(n for n in range(at + 1, len(self.text) + 1) if self._ends_a_nickname(n))
                name = self.text[at:end]
            item.names.append(checked_name(name))
            between = _BETWEEN.match(self.text, end)
            if not between or between.end() == len(self.text) or len(item.names) >= most:
                return end
            at = between.end()
            if (
                self._counted(at)
                or self._titled(at)
                or any(self._counts(at))
                or (self.text[at].islower() and not name.islower())
            ):
                return end

    def _ends_a_nickname(self, at: int) -> bool:
        rest = self.text[at:]
        if re.match(r"\. | \(\d|: ", rest) or (
            rest.startswith(", the ") and not self._counted(at + 2)
        ):
            return False  # Dr. Bones; Grak (2); Grak, the Red
        if any(pattern.match(self.text, at) for pattern in (_BETWEEN, _COUNT_AFTER, _LATER)):
            return not re.match(r"\.\w", rest)
        return bool(re.match(r" \d", rest) and self._counted(at + 1))

    def _unknown(self, at: int) -> BadInput:
        start = next((start for _, start in self._counts(at)), at)
        ends = range(start + 1, len(self.text) + 1)
        return self.kinds.unknown(self.text[start : next(filter(self._ends_a_name, ends), None)])


def parse_foes(
    text: str, known: Mapping[str, Profile], dice: Dice, notes: list[str] | None = None
) -> list[Group]:
    """Read a list of foes. Anything that the GM might not expect is added to `notes`."""
    if notes is None:
        notes = []
    items = list(_List(text, Kinds(known)).items())
    if not items:
        raise BadInput("No foes were named. Type some, such as “3 goblins, ogre”.")
    counts = [_count(item, dice, notes) for item in items]
    fewest = sum(least for least, _, _ in counts)
    if fewest > MAX_FIGURES:
        raise BadInput(f"That is {fewest} figures, and a side holds {MAX_FIGURES}. Bring fewer.")
    if sum(most for _, most, _ in counts) > MAX_FIGURES:
        notes.append(
            f"Those dice can roll over {MAX_FIGURES}. A side holds no more, so no more come."
        )
    spare = MAX_FIGURES - fewest
    groups: list[Group] = []
    for item, (least, _, rolled) in zip(items, counts, strict=True):
        count = min(rolled, least + spare)
        spare -= count - least
        named = [renamed(item.profile, name) for name in item.names[:count]]
        if len(item.names) == 1:
            groups.append(Group(named[0], count, item.arrives))
        else:
            groups += [Group(profile, 1, item.arrives) for profile in named]
            if count > len(named):
                groups.append(Group(item.profile, count - len(named), item.arrives))
    return groups


def _count(item: _Item, dice: Dice, notes: list[str]) -> tuple[int, int, int]:
    """The fewest foes that an item can bring, the most, and the number that was rolled."""
    if not item.amount and item.is_plural and len(item.names) < 2:
        name = item.profile.name
        notes.append(f"No number was given, so that is one {name}. For more, put a number first.")
    if "d" in item.amount.lower():
        formula = Formula.parse(item.amount)
        totals = formula.count, formula.count * formula.faces, sum(formula.roll(dice))
        least, most, rolled = (max(1, total + formula.bonus) for total in totals)
        return least, most, rolled
    ends = sorted(map(int, re.findall(r"\d+", item.amount))) or [len(item.names) or 1]
    if not ends[-1]:
        raise BadInput(
            f"“{item.amount} {item.profile.name}” is nobody. Give a count of at least 1."
        )
    if len(item.names) > max(ends[0], 1):
        raise BadInput(f"There are more names than {item.amount} {item.profile.name}. Drop some.")
    least = max(1, ends[0])
    most = ends[-1]
    rolled = least
    if most > least:
        rolled += dice.roll(most - least + 1) - 1
    return least, most, rolled


def is_rolled(typed: str) -> bool:
    """Whether any count is left to the dice."""
    pattern = r"(?<![^\W\d])(?:\d*d\d+|\d+d|\d+(?: ?[–-] ?| to )\d+)\b"
    return bool(re.search(pattern, typed, re.IGNORECASE))


def mentions_of(text: str, foe: str, known: Kinds) -> list[tuple[int, int]]:
    """Where a list names that foe. Any that is no longer known is skipped."""
    items = _List(text, known).items(is_strict=False)
    return [item.span for item in items if item.profile.name == foe]


def with_foe_renamed(text: str, old: str, new: str, known: Kinds) -> str:
    spans = mentions_of(text, old, known)
    if not spans:
        return text
    text = _tidy(text)
    for start, end in reversed(spans):
        text = text[:start] + new + text[end:]
    return text
