"""Two lines of figures with the range track between them.

It has its own background, so it reads the same on dark and light themes, and a phone shows it at
about half size. Whatever a colour says, a shape or a word says too.
"""

import io
from dataclasses import dataclass
from functools import cache
from math import ceil

from PIL import Image, ImageColor

from bot.encounter.picture.lettering import drawable, lettering
from bot.encounter.picture.shapes import icon, pips, rounded, tile
from bot.encounter.screens import report
from bot.ui.words import band
from poltroon.aacs.view import FigureView, View
from poltroon.rulebook import RANGES

WIDTH, MARGIN, GAP = 720, 20, 8
HEADING, TRACK, LEGEND = 46, 186, 38
INNER = WIDTH - 2 * MARGIN

GROUND, SLOT, RAIL = "#1b1e27", "#262a36", "#0f1117"
INK, FAINT, GOLD, BONE = "#f4f1e8", "#a3a9b8", "#f2c14e", "#f7f2e2"
SIDE_INKS, SIDE_CARDS = ("#8cc8ff", "#ffab7a"), ("#24384f", "#4a3029")
HEALTH = {"fresh": "#6fd08c", "hurt": "#c9d65f", "bloodied": "#f2a541", "reeling": "#ff6b6b"}
# What the bar shows of a concealed figure: its word, and no more.
_ROUGH_SHARE = {"fresh": 1.0, "hurt": 0.75, "bloodied": 0.45, "reeling": 0.2}


@dataclass(frozen=True)
class _Grid:
    columns: int
    height: int
    size: int  # of the lettering

    @property
    def width(self) -> int:
        return (INNER - GAP * (self.columns - 1)) // self.columns

    def extent(self, figures: int) -> int:
        return HEADING + ceil(figures / self.columns) * (self.height + GAP)


def _grid(figures: int) -> _Grid:
    if figures <= 6:
        return _Grid(2, 80, 28)
    if figures <= 12:
        return _Grid(3, 70, 25)
    return _Grid(4, 60, 22) if figures <= 20 else _Grid(5, 58, 21)


def draw_track(view: View) -> bytes:
    """As a PNG."""
    grids = [_grid(len(side.figures)) for side in view.sides]
    extents = [grid.extent(len(side.figures)) for grid, side in zip(grids, view.sides, strict=True)]
    roles = [r for r in report.ROLES if any(f.role == r for s in view.sides for f in s.standing)]
    canvas = _Canvas(MARGIN + sum(extents) + TRACK + LEGEND)
    canvas.side(view, 0, grids[0], MARGIN // 2)
    canvas.track(view, MARGIN // 2 + extents[0])
    canvas.side(view, 1, grids[1], MARGIN // 2 + extents[0] + TRACK)
    canvas.legend(roles, canvas.image.height - LEGEND - 6)
    data = io.BytesIO()
    # A paletted PNG is a third of the size, and is written several times faster.
    paletted = canvas.image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    paletted.save(data, "PNG", compress_level=1)
    return data.getvalue()


@cache
def _palette() -> Image.Image:
    """Every colour, and the blends between those whose edges meet."""
    grounds = (GROUND, SLOT, RAIL, *SIDE_CARDS)
    edges = [(ground, ink) for ground in grounds for ink in (INK, FAINT, GOLD)]
    edges += [(GROUND, ink) for ink in SIDE_INKS]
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

    def centre(self, mask: Image.Image, x: int, y: int, colour: str) -> None:
        self.put(mask, x - mask.width // 2, y, colour)

    def side(self, view: View, number: int, grid: _Grid, top: int) -> None:
        side = view.sides[number]
        name = drawable(side.name) or f"Side {number + 1}"
        self.put(lettering(name, 29, 360), MARGIN, top, SIDE_INKS[number])
        doing = "won" if view.winner == number else side.stance and report.STANCES[side.stance]
        tally = lettering(" · ".join(filter(None, (doing, f"{len(side.standing)} up"))), 23)
        self.put(tally, WIDTH - MARGIN - tally.width, top + 6, FAINT)
        for place, figure in enumerate(side.figures):
            row, column = divmod(place, grid.columns)
            x, y = MARGIN + column * (grid.width + GAP), top + HEADING + row * (grid.height + GAP)
            self.card(figure, drawable(figure.name) or f"No. {place + 1}", number, grid, x, y)

    def card(self, figure: FigureView, name: str, side: int, grid: _Grid, x: int, y: int) -> None:
        standing, size = figure.status == "standing", grid.size
        colour = SIDE_CARDS[side] if standing else SLOT
        self.image.paste(tile(grid.width, grid.height, 10, colour, GROUND), (x, y))
        pad = size // 3
        left, right, middle = x + pad, x + grid.width - pad, y + grid.height // 2
        marks = ["down"] if figure.down else ["leader"] if figure.leader else []
        marks += [figure.role] if standing and figure.role != "guard" else []
        edge = right
        for mark in marks:
            edge -= size - 3
            self.put(icon(mark, size - 3), edge, middle - size, GOLD if standing else FAINT)
            edge -= 3
        label = lettering(name, size, edge - left)
        self.put(label, left, middle - label.height + 2, INK if standing else FAINT)
        if standing:
            self.health(figure, left, right, middle, size - 4)
        else:
            fate = "carried off" if figure.carried_off else report.STATUS[figure.status]
            self.put(lettering(fate, size - 3, right - left), left, middle, FAINT)

    def health(self, figure: FigureView, left: int, right: int, top: int, size: int) -> None:
        words = lettering(report.health(figure), size)
        self.put(words, right - words.width, top, INK)
        share = (
            figure.health[0] / figure.health[1] if figure.health else _ROUGH_SHARE[figure.condition]
        )
        length, thickness = right - left - max(words.width, size * 3) - 6, size // 2 + 1
        y = top + (words.height - thickness) // 2 + 1
        self.put(rounded(length, thickness, thickness // 2), left, y, RAIL)
        filled = max(thickness, round(length * share))
        self.put(rounded(filled, thickness, thickness // 2), left, y, HEALTH[figure.condition])

    def track(self, view: View, top: int) -> None:
        cell, die = INNER // len(RANGES), 78
        self.image.paste(tile(INNER, TRACK - 16, 14, RAIL, GROUND), (MARGIN, top + 6))
        moment = f"Round {view.round}" if view.round else "Opening"
        self.put(lettering(moment, 23), MARGIN + 14, top + 12, GOLD)
        steps = view.range - view.range_before
        change = f"{'opened' if steps > 0 else 'closed'} by {abs(steps)}" if steps else "no change"
        if view.round:
            words = lettering(change, 23)
            self.put(words, WIDTH - MARGIN - 14 - words.width, top + 12, FAINT)
        centres = [MARGIN + 1 + cell * i + cell // 2 for i in range(len(RANGES))]
        y = top + 52
        for number, x in enumerate(centres, 1):
            here = number == view.range
            self.image.paste(tile(die, die, 16, BONE if here else SLOT, RAIL), (x - die // 2, y))
            if here:
                self.put(pips(number, die), x - die // 2, y, RAIL)
            elif not (
                steps
                and min(view.range, view.range_before) < number < max(view.range, view.range_before)
            ):
                self.centre(lettering(str(number), 30), x, y + 17, FAINT)
            self.centre(
                lettering(band(number), 23, cell - 12), x, y + die + 4, INK if here else FAINT
            )
        if steps:
            self.arrow(centres[view.range_before - 1], centres[view.range - 1], y, die)

    def arrow(self, start: int, end: int, y: int, die: int) -> None:
        """From the ghost of the die, where it stood, to the die."""
        self.put(rounded(die, die, 16, 3), start - die // 2, y, GOLD)
        head, middle = 22, y + die // 2
        left, right = min(start, end) + die // 2, max(start, end) - die // 2
        if end < start:
            self.image.paste(GOLD, (left + head, middle - 3, right, middle + 3))
            self.put(icon("left", head), left + 2, middle - head // 2, GOLD)
        else:
            self.image.paste(GOLD, (left, middle - 3, right - head, middle + 3))
            self.put(icon("right", head), right - head - 2, middle - head // 2, GOLD)

    def legend(self, roles: list[str], y: int) -> None:
        x = MARGIN
        for mark in ("leader", *roles):
            x = self.put(icon(mark, 20), x, y + 6, GOLD) + 5
            x = self.put(lettering(report.ROLES.get(mark, mark), 21), x, y, FAINT) + 14
