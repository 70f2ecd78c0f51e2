"""The process that draws pictures."""

import importlib
import logging
from concurrent.futures.process import BrokenProcessPool

from cachetools import LRUCache

from bot.workers import Workers
from poltroon.aacs.view import View

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
DRAWING = "bot.encounter.board.picture.track"  # only the process that draws loads Pillow and fonts


def _draw(view: View) -> bytes:
    png: bytes = importlib.import_module(DRAWING).draw_track(view)
    return png


def likeness(view: View) -> int:
    """A hash that is equal for two views that give the same picture."""
    figures = tuple(
        (
            f.name,
            f.status,
            f.vigour,
            f.health,
            f.role,
            f.leader,
            f.boons,
            f.conditions,
            f.carrying,
        )
        for side in view.sides
        for f in side.figures
    )
    return hash((view.round, view.range, view.range_before, view.champions, figures))


class PictureWorker(Workers):
    """A process of its own for drawing.

    In a thread, each of a picture's hundred steps would queue for the interpreter behind the
    clicks, and in the shared pool it would queue behind a forecast.
    """

    def __init__(self) -> None:
        super().__init__(processes=1, niceness=0, patience=PATIENCE_SECONDS)
        # The likeness of each message's picture, so that an edit need not upload it again.
        self.attached: LRUCache[int, int] = LRUCache(8192)

    async def draw(self, view: View) -> bytes | None:
        """The view as a PNG, or None if the process has hung or died."""
        try:
            return await self.run(_draw, view)
        except (BrokenProcessPool, TimeoutError):
            log.warning("The picture's process hung or stopped, and is being replaced")
            self.warm_up(DRAWING)
            return None
