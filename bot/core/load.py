"""Whether the bot is too busy with clicks to spare the processor for anything optional."""

import time

HEAVY = 0.3  # of a core, taken by the process that answers clicks


class Load:
    def __init__(self) -> None:
        self.is_heavy = False
        self._overlapped = False
        self._cpu = time.process_time()
        self._wall = time.perf_counter()

    def note_overlap(self) -> None:
        """Note that two interactions were in hand at once. One at a time is never a heavy load."""
        self._overlapped = True

    def tick(self) -> None:
        cpu, wall = time.process_time(), time.perf_counter()
        self.is_heavy = self._overlapped and cpu - self._cpu > HEAVY * (wall - self._wall)
        self._cpu = cpu
        self._wall = wall
        self._overlapped = False
