"""Whether the bot is too busy with clicks to spare the processor for anything optional."""

import time

HEAVY = 0.3  # of a core, taken by the process that answers clicks


class Load:
    def __init__(self) -> None:
        self.is_heavy = False
        self._overlapped = False
        self._cpu, self._wall = time.process_time(), time.perf_counter()

    def note_overlap(self) -> None:
        """One interaction arrived while another was being answered. One alone is never a load."""
        self._overlapped = True

    def tick(self) -> None:
        cpu, wall = time.process_time(), time.perf_counter()
        self.is_heavy = self._overlapped and cpu - self._cpu > HEAVY * (wall - self._wall)
        self._cpu, self._wall, self._overlapped = cpu, wall, False
