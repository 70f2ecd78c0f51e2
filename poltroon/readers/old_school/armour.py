"""Armour class, which some books count up from 10 or 11 and others down from 9."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal

ArmourScale = Literal["ascending", "descending"]
OTHER_WAY: dict[ArmourScale, ArmourScale] = {"ascending": "descending", "descending": "ascending"}

_EITHER_WAY = range(1, 11)
_ARMOURS = "none", "leather", "hide", "mail", "plate", "scales"
_FROM = 12, 15, 17, 19, 22  # the ascending class at which each after the first begins
_MIRROR = 19  # a descending class and its ascending one add up to this


def _classes(text: str) -> list[int]:
    """Its first, and any that follows in brackets."""
    found = re.search(
        r"([−-]?\d{1,2})(?: ?[\[(/](\d{1,2}))?", text.removeprefix("– ").replace("–", "-")
    )
    return [int(n.replace("−", "-")) for n in found.groups() if n] if found else []


def likely_direction(texts: Iterable[str]) -> ArmourScale:
    """Low classes descend, unless nearly every other in the file is plainly ascending."""
    firsts = [classes[0] for classes in map(_classes, texts) if classes]
    high = sum(value > _EITHER_WAY[-1] for value in firsts)
    return "ascending" if high >= 0.8 * len(firsts) else "descending"


def armour_for(text: str, direction: ArmourScale) -> tuple[str | None, bool]:
    """The armour, if the class is a number, and whether `direction` decided it."""
    classes = _classes(text)
    if not classes:
        return None, False
    first = classes[0]
    is_given_both_ways = sum(classes) in (_MIRROR, _MIRROR + 1) and classes[1:]
    is_assumed = first in _EITHER_WAY and not is_given_both_ways
    descends = direction == "descending" if is_assumed else first <= _EITHER_WAY[-1]
    return _ARMOURS[bisect_right(_FROM, _MIRROR - first if descends else first)], is_assumed
