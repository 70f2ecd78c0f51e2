"""The process that draws pictures."""

import logging
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool

from bot.workers import Workers
from poltroon.aacs.view import View

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 5


def _load() -> Callable[[View], bytes]:
    from bot.encounter.picture.track import (
        draw_track,
    )  # only the process that draws loads Pillow and fonts

    return draw_track


def _draw(view: View) -> bytes:
    return _load()(view)


class PictureWorker(Workers):
    """One process of its own. In a thread, each of a picture's hundred steps would queue for the
    interpreter behind the clicks, and in the shared pool it would queue behind a forecast.
    """

    def __init__(self) -> None:
        super().__init__(1, niceness=0, patience=PATIENCE_SECONDS)

    def warm_up(self) -> None:
        """Start the process now, so that the first picture need not wait for it."""
        if self.processes:
            self._open().submit(_load)

    async def draw(self, view: View) -> bytes | None:
        """None if the process has hung or died. The message can do without its picture."""
        try:
            return await self.run(_draw, view)
        except (BrokenProcessPool, TimeoutError):
            log.warning("The picture's process hung or stopped, and is being replaced")
            self.warm_up()
            return None
