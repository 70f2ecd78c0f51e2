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
from poltroon.sides import FOES, PARTY, Side
from poltroon.text.english import plural
from poltroon.text.names import stem_and_number

# Lengths, in pixels.
WIDTH = 720
MARGIN = 8  # round the picture
GAP = 6  # between cards
PAD = 10  # inside a card
INNER = WIDTH - 2 * MARGIN
CARD = 58  # a card's height
TAG_LINE = 30  # the height that a line of notes adds to a card
TRACK = 52  # the range track's height
RING = 116  # the height of the champions' box, which takes the track's place
BAR = 9  # a health bar's height
CELL = 100  # the most width for one twin
LABEL = 190  # the width kept for the name that twins share
NAME = 30  # the size of a name's lettering
SMALL = 26  # the size of other lettering

TWINS = 3  # the fewest figures of a kind that share a row
CELLS = 8  # the most twins in one row

GROUND = "#1b1e27"
SLOT = "#262a36"
RAIL = "#0f1117"
INK = "#f4f1e8"
FAINT = "#a3a9b8"
GOLD = "#f2c14e"
BONE = "#f7f2e2"
SIDE_CARDS = "#24405f", "#573225"  # by side
HEALTH = {"fresh": "#6fd08c", "hurt": "#c9d65f", "bloodied": "#f2a541", "reeling": "#ff6b6b"}
# A concealed figure's bar is filled by its word for health, so that it gives no more away.
_ROUGH_SHARE = {"fresh": 1.0, "hurt": 0.75, "bloodied": 0.45, "reeling": 0.2}


@dataclass(frozen=True)
class _Row:
    side: Side
    figures: Sequence[FigureView]
    names: Sequence[str]  # of each card
    notes: Sequence[str]  # under each card, or one under the whole row of twins
    columns: int
    kind: str = ""  # the name that they share, if they are twins

    @property
    def height(self) -> int:
        return CARD + (TAG_LINE if any(self.notes) else 0)


def draw_track(view: View) -> bytes:
    """Draw the view as a PNG."""
    party = _rows(view.sides[PARTY], PARTY)
    foes = _rows(view.sides[FOES], FOES)
    middle = RING if view.champions else TRACK
    canvas = _Canvas(2 * MARGIN + middle + sum(row.height + GAP for row in party + foes))
    y = canvas.rows(party, MARGIN)
    if view.champions:
        canvas.ring(view, y)
    else:
        canvas.track(view, y)
    canvas.rows(foes, y + middle + GAP)
    data = io.BytesIO()
    # A paletted PNG is a third of the size, and is written several times faster.
    paletted = canvas.image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    paletted.save(data, "PNG", compress_level=1)
    return data.getvalue()


def _columns(cards: int) -> int:
    if cards <= 12:
        return 2
    return 3 if cards <= 21 else 4


def _rows(force: SideView, side: Side) -> list[_Row]:
    def notes(figure: FigureView) -> list[str]:
        if side == FOES and figure.status == "standing":
            return [*tags(figure), *figure.abilities]
        return tags(figure)

    names = {f.name: drawable(f.name) or f"No. {place}" for place, f in enumerate(force.figures, 1)}
    kinds: dict[str, list[FigureView]] = {}
    for figure in force.figures:
        kinds.setdefault(stem_and_number(figure.name)[0], []).append(figure)
    twins = {kind: found for kind, found in kinds.items() if len(found) >= TWINS and drawable(kind)}
    singles = [f for f in force.figures if stem_and_number(f.name)[0] not in twins]
    columns = _columns(len(singles))
    rows = [
        _Row(
            side=side,
            figures=part,
            names=[names[f.name] for f in part],
            notes=[", ".join(notes(f)) for f in part],
            columns=columns,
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
            row = _Row(
                side=side,
                figures=part,
                names=numbers,
                notes=[" · ".join(told)],
                columns=min(len(found), CELLS),
                kind=kind,
            )
            rows.append(row)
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
        """Paint through a mask, and return the x at which it ends."""
        self.image.paste(colour, (x, y), mask)
        return x + mask.width

    def box(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        self.image.paste(tile(width, height, 10, colour, GROUND), (x, y))

    def rows(self, rows: Sequence[_Row], y: int) -> int:
        """Draw rows downward from `y`, and return the y below them."""
        for row in rows:
            if row.kind:
                self.twins(row, y)
            else:
                self.cards(row, y)
            y += row.height + GAP
        return y

    def cards(self, row: _Row, y: int) -> None:
        width = (INNER + GAP) // row.columns - GAP
        for place, figure in enumerate(row.figures):
            x = MARGIN + place * (width + GAP)
            is_up = figure.status == "standing"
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
        is_up = figure.status == "standing"
        size = SMALL - 4
        mark = ""
        if figure.leader:
            mark = "leader"
        elif figure.down:
            mark = "down"
        room = max(right - left - (size + 2 if mark else 0), NAME)
        end = self.put(lettering(name, NAME, room), left, y + 2, INK if is_up else FAINT)
        if mark:
            self.put(icon(mark, size), end + 2, y + 14, GOLD if is_up else FAINT)

    def bar(self, figure: FigureView, left: int, right: int, y: int) -> None:
        if figure.status == "standing":
            now, full = figure.health or (_ROUGH_SHARE[figure.vigour], 1)
            top = y + CARD - BAR - 6
            length = right - left
            self.put(rounded(length, BAR, BAR // 2), left, top, RAIL)
            filled = max(BAR, round(length * now / full))
            self.put(rounded(filled, BAR, BAR // 2), left, top, HEALTH[figure.vigour])

    def note(self, text: str, left: int, right: int, y: int) -> None:
        if shown := drawable(text):
            self.put(lettering(shown, SMALL, right - left), left, y + CARD - 9, GOLD)

    def ring(self, view: View, y: int) -> None:
        """Draw the champions face to face with their hit points, in place of the track."""
        self.box(MARGIN, y, INNER, RING, RAIL)
        self.put(rounded(INNER, RING, radius=10, outline=3), MARGIN, y, GOLD)
        between = lettering("v", NAME + 14)
        self.put(between, (WIDTH - between.width) // 2, y + 22, GOLD)
        width = INNER // 2 - 6 * PAD
        lefts = MARGIN + 2 * PAD, WIDTH // 2 + 4 * PAD
        for champion, left in zip(view.champions, lefts, strict=True):
            name = lettering(drawable(champion.name) or "Champion", NAME + 4, width)
            self.put(name, left, y + 6, GOLD)
            hp = "{}/{} hp".format(*champion.hp) if champion.hp else "? hp"
            self.put(lettering(hp, SMALL), left, y + 50, INK)
            self.put(rounded(width, BAR, BAR // 2), left, y + RING - 24, SLOT)
            if champion.hp:
                now, full = champion.hp
                filled = max(BAR, width * now // full)
                self.put(rounded(filled, BAR, BAR // 2), left, y + RING - 24, GOLD)

    def track(self, view: View, y: int) -> None:
        """Draw the track, with the present range filled in and the round's first outlined."""
        words = [lettering(name, SMALL + 1) for name in RANGES]
        x = MARGIN
        spare = (INNER - sum(word.width for word in words)) // len(words)
        self.box(x, y, INNER, TRACK, RAIL)
        for number, word in enumerate(words, 1):
            is_here = number == view.range
            if is_here or number == view.range_before:
                outline = 0 if is_here else 3
                self.put(rounded(word.width + spare, TRACK, radius=10, outline=outline), x, y, GOLD)
            self.put(word, x + spare // 2, y + 5, RAIL if is_here else FAINT)
            x += word.width + spare
