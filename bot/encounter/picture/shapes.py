"""Small smooth-edged masks, drawn large, shrunk once and kept."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

_SCALE = 4

# Outlines on a square of 10 by 10.
_ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "leader": [[(0.4, 8.6), (0, 2), (3, 4.8), (5, 1), (7, 4.8), (10, 2), (9.6, 8.6)]],
    "protected": [
        [(5, 0), (9.4, 1.6), (9.2, 5.4), (7.6, 8.2), (5, 10), (2.4, 8.2), (0.8, 5.4), (0.6, 1.6)]
    ],
    "flanker": [
        [
            (0.5, 10),
            (0.5, 2.2),
            (5.6, 2.2),
            (5.6, 0),
            (10, 3.5),
            (5.6, 7),
            (5.6, 4.8),
            (3.1, 4.8),
            (3.1, 10),
        ]
    ],
    "infiltrator": [
        [(5, 0), (6.4, 3.6), (10, 5), (6.4, 6.4), (5, 10), (3.6, 6.4), (0, 5), (3.6, 3.6)]
    ],
    "evader": [
        [(x + 5, 1), (x + 2.4, 5), (x + 5, 9), (x + 2.6, 9), (x, 5), (x + 2.6, 1)] for x in (0, 4.6)
    ],
    "down": [
        [(0.6, 2.2), (2.2, 0.6), (9.4, 7.8), (7.8, 9.4)],
        [(7.8, 0.6), (9.4, 2.2), (2.2, 9.4), (0.6, 7.8)],
    ],
    "left": [[(0, 5), (10, 0), (10, 10)]],
    "right": [[(10, 5), (0, 0), (0, 10)]],
}
# Places on a grid of 3 by 3.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def _smooth(width: int, height: int, paint: Callable[[ImageDraw.ImageDraw], None]) -> Image.Image:
    large = Image.new("L", (width * _SCALE, height * _SCALE))
    paint(ImageDraw.Draw(large))
    return large.reduce(_SCALE)


@lru_cache(maxsize=512)
def rounded(width: int, height: int, radius: int, outline: int = 0) -> Image.Image:
    box = 0, 0, width * _SCALE - 1, height * _SCALE - 1
    fill, edge = (None, 255) if outline else (255, None)
    return _smooth(
        width,
        height,
        lambda draw: draw.rounded_rectangle(box, radius * _SCALE, fill, edge, outline * _SCALE),
    )


@lru_cache(maxsize=32)
def tile(width: int, height: int, radius: int, colour: str, ground: str) -> Image.Image:
    """A rounded box already on its background: copying is far faster than blending."""
    image = Image.new("RGB", (width, height), ground)
    image.paste(colour, (0, 0), rounded(width, height, radius))
    return image


@lru_cache(maxsize=64)
def icon(name: str, size: int) -> Image.Image:
    unit = size * _SCALE / 10

    def paint(draw: ImageDraw.ImageDraw) -> None:
        for outline in _ICONS[name]:
            draw.polygon([(x * unit, y * unit) for x, y in outline], 255)

    return _smooth(size, size, paint)


@lru_cache(maxsize=16)
def pips(face: int, size: int) -> Image.Image:
    step = size * _SCALE / 4

    def paint(draw: ImageDraw.ImageDraw) -> None:
        for place in map(int, _PIPS[face]):
            draw.circle((step * (place % 3 + 1), step * (place // 3 + 1)), step * 0.37, 255)

    return _smooth(size, size, paint)
