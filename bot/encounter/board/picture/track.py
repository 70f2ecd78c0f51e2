"""Two lines of figures with the range track between them.

It has its own background, so it reads the same on dark and light themes, and a phone shows it at
about three eighths of its size. Whatever a colour says, a shape or a word says too.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageColor

from bot.encounter.board.picture.lettering import drawable, lettering
from bot.encounter.board.picture.shapes import icon, rounded, tile
from bot.encounter.board.screens.standings import health, tags
from poltroon.aacs.view import FigureView, SideView, View
from poltroon.rulebook.book import RANGES
from poltroon.text.english import plural
from poltroon.text.names import stem_and_number

WIDTH, MARGIN, GAP, PAD = 720, 8, 6, 10
INNER = WIDTH - 2 * MARGIN
CARD, TAG_LINE, TRACK, BAR = 58, 30, 52, 9
CELL, RING = 100, 116
NAME, SMALL = 30, 26  # sizes of lettering
TWINS, CELLS, LABEL = (
    3,
    8,
    190,
)  # the fewest that share a row, the most, and the room for their name

GROUND, SLOT, RAIL = "#1b1e27", "#262a36", "#0f1117"
INK, FAINT, GOLD, BONE = "#f4f1e8", "#a3a9b8", "#f2c14e", "#f7f2e2"
SIDE_CARDS = "#24405f", "#573225"
HEALTH = {"fresh": "#6fd08c", "hurt": "#c9d65f", "bloodied": "#f2a541", "reeling": "#ff6b6b"}
# What the bar shows of a concealed figure: its word, and no more.
_ROUGH_SHARE = {"fresh": 1.0, "hurt": 0.75, "bloodied": 0.45, "reeling": 0.2}


@dataclass(frozen=True)
class _Row:
    side: int
    figures: Sequence[FigureView]
    names: Sequence[str]  # of each card
    notes: Sequence[str]  # under each card, or one under the whole row of twins
    columns: int
    kind: str = ""  # if they are twins

    @property
    def height(self) -> int:
        return CARD + (TAG_LINE if any(self.notes) else 0)


def draw_track(view: View) -> bytes:
    """As a PNG."""
    party, foes = (_rows(side, number) for number, side in enumerate(view.sides))
    middle = RING if view.champions else TRACK
    canvas = _Canvas(2 * MARGIN + middle + sum(row.height + GAP for row in party + foes))
    y = MARGIN
    for row in (*party, None, *foes):
        if row:
            (canvas.twins if row.kind else canvas.cards)(row, y)
        else:
            (canvas.ring if view.champions else canvas.track)(view, y)
        y += (row.height if row else middle) + GAP
    data = io.BytesIO()
    # A paletted PNG is a third of the size, and is written several times faster.
    paletted = canvas.image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    paletted.save(data, "PNG", compress_level=1)
    return data.getvalue()


def _rows(side: SideView, number: int) -> list[_Row]:
    def notes(figure: FigureView) -> list[str]:
        is_shown = number and figure.status == "standing"
        return [*tags(figure), *(figure.abilities if is_shown else ())]

    names = {f.name: drawable(f.name) or f"No. {place}" for place, f in enumerate(side.figures, 1)}
    kinds: dict[str, list[FigureView]] = {}
    for figure in side.figures:
        kinds.setdefault(stem_and_number(figure.name)[0], []).append(figure)
    twins = {kind: found for kind, found in kinds.items() if len(found) >= TWINS and drawable(kind)}
    singles = [f for f in side.figures if stem_and_number(f.name)[0] not in twins]
    columns = 2 if len(singles) <= 12 else 3 if len(singles) <= 21 else 4
    rows = [
        _Row(
            number,
            part,
            [names[f.name] for f in part],
            [", ".join(notes(f)) for f in part],
            columns,
        )
        for part in _parts(singles, columns)
    ]
    for kind, found in twins.items():
        for part in _parts(found, CELLS):
            numbers = [str(stem_and_number(figure.name)[1] or 1) for figure in part]
            bearers: dict[str, list[str]] = {}
            for label, figure in zip(numbers, part, strict=True):
                for note in notes(figure):
                    bearers.setdefault(note, []).append(label)
            standing = sum(figure.status == "standing" for figure in part)
            told = (
                note if len(some) == standing else f"{', '.join(some)} {note}"
                for note, some in bearers.items()
            )
            rows.append(
                _Row(number, part, numbers, [" · ".join(told)], min(len(found), CELLS), kind)
            )
    return rows


def _parts(figures: Sequence[FigureView], size: int) -> list[Sequence[FigureView]]:
    return [figures[first : first + size] for first in range(0, len(figures), size)]


@cache
def _palette() -> Image.Image:
    """Every colour, and the blends between those whose edges meet."""
    grounds = (GROUND, SLOT, RAIL, *SIDE_CARDS)
    edges = [(ground, ink) for ground in grounds for ink in (INK, FAINT, GOLD)]
    edges += [(ground, ink) for ground in (RAIL, *SIDE_CARDS) for ink in HEALTH.values()]
    colours = dict.fromkeys(ImageColor.getrgb(colour) for colour in (*grounds, BONE))
    for edge in edges:
        ground, ink = map(ImageColor.getrgb, edge)
        for eighths in range(1, 9):
            blend = tuple(a + (b - a) * eighths // 8 for a, b in zip(ground, ink, strict=True))
            colours[blend[0], blend[1], blend[2]] = None
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in colours for channel in colour])
    return palette


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), GROUND)

    def put(self, mask: Image.Image, x: int, y: int, colour: str) -> int:
        """Returns the x at which the mask ends."""
        self.image.paste(colour, (x, y), mask)
        return x + mask.width

    def box(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        self.image.paste(tile(width, height, 10, colour, GROUND), (x, y))

    def cards(self, row: _Row, y: int) -> None:
        width = (INNER + GAP) // row.columns - GAP
        for place, figure in enumerate(row.figures):
            x, is_up = MARGIN + place * (width + GAP), figure.status == "standing"
            left, right = x + PAD, x + width - PAD
            self.box(x, y, width, row.height, SIDE_CARDS[row.side] if is_up else SLOT)
            if row.columns == 2:
                words = lettering(health(figure).partition(",")[0], SMALL)
                right -= words.width
                self.put(words, right, y + 6, INK if is_up else FAINT)
            self.name(figure, row.names[place], left, right - 4, y)
            self.bar(figure, left, x + width - PAD, y)
            self.note(row.notes[place], left, x + width - PAD, y)

    def twins(self, row: _Row, y: int) -> None:
        is_up = any(figure.status == "standing" for figure in row.figures)
        self.box(MARGIN, y, INNER, row.height, SIDE_CARDS[row.side] if is_up else SLOT)
        width = min(CELL, (INNER - LABEL) // row.columns)
        first = WIDTH - MARGIN - width * row.columns
        label = lettering(drawable(plural(row.kind)) or "", NAME, first - MARGIN - 2 * PAD)
        self.put(label, MARGIN + PAD, y + 7, INK if is_up else FAINT)
        for place, figure in enumerate(row.figures):
            left = first + place * width
            self.name(figure, row.names[place], left, left + width - PAD, y)
            self.bar(figure, left, left + width - PAD, y)
        self.note(row.notes[0], MARGIN + PAD, WIDTH - MARGIN - PAD, y)

    def name(self, figure: FigureView, name: str, left: int, right: int, y: int) -> None:
        is_up, size = figure.status == "standing", SMALL - 4
        mark = "leader" if figure.leader else "down" if figure.down else ""
        room = max(right - left - (size + 2 if mark else 0), NAME)
        end = self.put(lettering(name, NAME, room), left, y + 2, INK if is_up else FAINT)
        if mark:
            self.put(icon(mark, size), end + 2, y + 14, GOLD if is_up else FAINT)

    def bar(self, figure: FigureView, left: int, right: int, y: int) -> None:
        if figure.status == "standing":
            now, full = figure.health or (_ROUGH_SHARE[figure.vigour], 1)
            top, length = y + CARD - BAR - 6, right - left
            self.put(rounded(length, BAR, BAR // 2), left, top, RAIL)
            filled = max(BAR, round(length * now / full))
            self.put(rounded(filled, BAR, BAR // 2), left, top, HEALTH[figure.vigour])

    def note(self, text: str, left: int, right: int, y: int) -> None:
        if text := drawable(text) or "":
            self.put(lettering(text, SMALL, right - left), left, y + CARD - 9, GOLD)

    def ring(self, view: View, y: int) -> None:
        """The champions face each other, in place of the track, with their hit points."""
        self.box(MARGIN, y, INNER, RING, RAIL)
        self.put(rounded(INNER, RING, 10, 3), MARGIN, y, GOLD)
        between = lettering("v", NAME + 14)
        self.put(between, (WIDTH - between.width) // 2, y + 22, GOLD)
        width = INNER // 2 - 6 * PAD
        for champion, left in zip(
            view.champions, (MARGIN + 2 * PAD, WIDTH // 2 + 4 * PAD), strict=True
        ):
            self.put(
                lettering(drawable(champion.name) or "Champion", NAME + 4, width), left, y + 6, GOLD
            )
            hp = "{}/{} hp".format(*champion.hp) if champion.hp else "? hp"
            self.put(lettering(hp, SMALL), left, y + 50, INK)
            self.put(rounded(width, BAR, BAR // 2), left, y + RING - 24, SLOT)
            if champion.hp:
                filled = max(BAR, width * champion.hp[0] // champion.hp[1])
                self.put(rounded(filled, BAR, BAR // 2), left, y + RING - 24, GOLD)

    def track(self, view: View, y: int) -> None:
        """The range now is filled in, and the one that the round began at is outlined."""
        words = [lettering(name, SMALL + 1) for name in RANGES]
        x, spare = MARGIN, (INNER - sum(word.width for word in words)) // len(words)
        self.box(x, y, INNER, TRACK, RAIL)
        for number, word in enumerate(words, 1):
            is_here = number == view.range
            if is_here or number == view.range_before:
                self.put(rounded(word.width + spare, TRACK, 10, 0 if is_here else 3), x, y, GOLD)
            x = (
                self.put(word, x + spare // 2, y + 5, RAIL if is_here else FAINT)
                + spare
                - spare // 2
            )
