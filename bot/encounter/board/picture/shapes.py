"""Small smooth-edged masks, drawn large, shrunk once and kept."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

_SCALE = 4

# Outlines on a square of 10 by 10.
_ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "leader": [[(0.4, 8.6), (0, 2), (3, 4.8), (5, 1), (7, 4.8), (10, 2), (9.6, 8.6)]],
    "down": [
        [(0.6, 2.2), (2.2, 0.6), (9.4, 7.8), (7.8, 9.4)],
        [(7.8, 0.6), (9.4, 2.2), (2.2, 9.4), (0.6, 7.8)],
    ],
}


def _smooth(width: int, height: int, paint: Callable[[ImageDraw.ImageDraw], None]) -> Image.Image:
    large = Image.new("L", (width * _SCALE, height * _SCALE))
    paint(ImageDraw.Draw(large))
    return large.reduce(_SCALE)


@lru_cache(maxsize=512)
def rounded(width: int, height: int, radius: int, outline: int = 0) -> Image.Image:
    box = 0, 0, width * _SCALE - 1, height * _SCALE - 1

    def paint(draw: ImageDraw.ImageDraw) -> None:
        if outline:
            draw.rounded_rectangle(box, radius * _SCALE, outline=255, width=outline * _SCALE)
        else:
            draw.rounded_rectangle(box, radius * _SCALE, fill=255, width=0)

    return _smooth(width, height, paint)


@lru_cache(maxsize=64)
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
