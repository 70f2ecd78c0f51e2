"""Several figures, as a GM types them: `kobolds`, `Kobold 1-4`, `Ogre, Mira` or `foes`."""

import re
from dataclasses import replace

from poltroon.aacs.state import Encounter, Figure
from poltroon.errors import BadInput
from poltroon.text.english import plural
from poltroon.text.names import clean, find, find_exactly, fold, in_runs, stem_and_number

_SIDE_WORDS = "party", "foes", "everyone", "all"
_SPAN = re.compile(r"(?:(.+?) )?(\d{1,4})(?: ?(?:-|to) ?(\d{1,4}))?")


def find_figures(state: Encounter, typed: str, exactly: bool = False) -> list[Figure]:
    """The figures meant, in line order. With `exactly`, part of a name is only a suggestion."""
    if "\n" in typed:  # several picks from a menu
        picked = {f for line in typed.split("\n") for f in find_figures(state, line, exactly)}
        return [figure for figure in state.figures() if figure in picked]
    if figure := _quoted(state, typed):
        return [figure]
    if whole := _named(state, fold(clean(typed))):
        return whole
    found: set[Figure] = set()
    stem = ""  # the kind that a bare number refers to, as the 3 does in `Wolf 1, 3`
    names = set(map(fold, state.named))
    for item in in_runs(fold(clean(typed)), r"[,;]| and | & ", lambda run: fold(run) in names):
        span = _SPAN.fullmatch(item)
        if figure := _quoted(state, item):
            found.add(figure)
        elif figures := _named(state, item):
            found.update(figures)
        elif span and (span[3] or (stem and not span[1])):
            found.update(_numbered(state, span[1] or stem, span[2], span[3] or span[2]))
        else:
            found.add(_one(state, item, exactly))
        stem = (span[1] or stem) if span else ""
    if not found:
        raise BadInput("No figure was named. Type one, or several, such as “Goblin 1-3”.")
    return [figure for figure in state.figures() if figure in found]


def as_typed(name: str) -> str:
    """What to type for that one figure. A name that is also a side's word goes in quotes."""
    return f"“{name}”" if fold(name) in _SIDE_WORDS else name


def _quoted(state: Encounter, typed: str) -> Figure | None:
    found = re.fullmatch(r'["“](.+)["”]', typed.strip())
    wanted = fold(found[1]) if found else None
    return next((figure for figure in state.figures() if fold(figure.name) == wanted), None)


def with_waves(state: Encounter) -> Encounter:
    """A copy in which the figures that are still to come can be found too."""
    first, second = (replace(force, figures=force.figures + force.coming) for force in state.sides)
    return replace(state, sides=(first, second), named={f.name: f for f in state.everyone()})


def _named(state: Encounter, wanted: str) -> list[Figure]:
    """The figures meant by one figure's whole name, a kind's plural, or a word for a side."""
    everyone = list(state.figures())
    party, foes = state.sides
    sides = {"party": party.figures, "foes": foes.figures, "everyone": everyone, "all": everyone}
    sides |= {fold(force.name): force.figures for force in state.sides}
    if wanted in _SIDE_WORDS:
        return list(sides[wanted])
    kind = re.sub(r"^(?:all )?(?:the )?", "", wanted)
    return (
        [figure for figure in everyone if fold(figure.name) == wanted]
        or [figure for figure in everyone if kind in _plurals(figure)]
        or list(sides.get(wanted) or sides.get(kind, []))
    )


def _plurals(figure: Figure) -> tuple[str, str]:
    stem = fold(stem_and_number(figure.name)[0])
    return plural(stem), f"{stem}s"


def _numbered(state: Encounter, stem: str, first: str, last: str) -> list[Figure]:
    lowest, highest = sorted((int(first), int(last)))
    figures = []
    for figure in state.figures():
        kind, number = stem_and_number(figure.name)
        if stem in (fold(kind), *_plurals(figure)) and lowest <= (number or 1) <= highest:
            figures.append(figure)
    return figures or [_one(state, f"{stem} {first}".strip(), exactly=True)]


def _one(state: Encounter, typed: str, exactly: bool) -> Figure:
    search = find_exactly if exactly else find
    return state.named[search("figure called", typed, state.named)]
