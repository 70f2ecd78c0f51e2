"""Groups of foes: their numbering, their leader and their side's name."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from poltroon.figures.bestiary import renamed
from poltroon.figures.profile import Profile
from poltroon.text.english import plural
from poltroon.text.names import MAX_NAME, numbered

_COLLECTIVES = {
    "wolves": "pack",
    "dead": "horde",
    "vermin": "swarm",
    "soldiers": "troop",
    "army": "squad",
}


@dataclass(frozen=True, slots=True)
class Group:
    profile: Profile
    count: int
    arrives: int | None = None  # the round, if it comes later


def muster(groups: Iterable[Group], taken: Iterable[str] = ()) -> list[Profile]:
    """A profile for each figure, numbered on from the names that are taken.

    Each wave is numbered after those before it, so that no name gives a later one away.
    """
    groups = list(groups)
    names = list(taken)
    counts: Counter[tuple[int, str]] = Counter()
    for group in groups:
        counts[group.arrives or 0, group.profile.name] += group.count
    series: dict[tuple[int, str], list[str]] = {}
    for arrives, kind in sorted(counts):
        series[arrives, kind] = numbered(kind, counts[arrives, kind], names)
        names += series[arrives, kind]
    return [
        renamed(group.profile, series[group.arrives or 0, group.profile.name].pop(0))
        for group in groups
        for _ in range(group.count)
    ]


def side_name(groups: list[Group]) -> str:
    """A name for a side of these foes, such as `Goblins`, `Ogre` or `Ogre's band`."""
    chief = ringleader(groups)
    if any(group.profile.name != chief.name for group in groups):
        return named_for(chief.name, _COLLECTIVES.get(next(iter(chief.company), ""), "band"))
    return plural(chief.name)[:MAX_NAME] if sum(g.count for g in groups) > 1 else chief.name


def named_for(leader: str, word: str = "band") -> str:
    return f"{leader[: MAX_NAME - len(word) - 3].rstrip()}'s {word}"


def ringleader(groups: list[Group]) -> Profile:
    """The strongest of the foes, who leads them and gives the side its doctrine."""
    profiles = (group.profile for group in groups)
    return max(profiles, key=lambda profile: (profile.might, profile.sheet.leadership))
