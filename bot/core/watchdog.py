"""Noticing that the whole process was suspended, as when its machine sleeps."""

import threading
import time

LONGEST_BEAT = 5  # seconds; a longer gap between two beats was a suspension


class Watchdog:
    """It beats in a thread of its own, so a busy event loop is not taken for a suspension."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._last_beat = time.time()  # a monotonic clock stops while the machine sleeps
        self._lost = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while not self._stopped.wait(1):
            self._beat()

    def _beat(self) -> None:
        with self._lock:
            now = time.time()
            if now - self._last_beat > LONGEST_BEAT:
                self._lost += now - self._last_beat
            self._last_beat = now

    def seconds_lost(self) -> float:
        """Since this was last asked."""
        self._beat()  # on waking, the caller may run before the thread does
        with self._lock:
            lost = self._lost
            self._lost = 0
        return lost

    def stop(self) -> None:
        self._stopped.set()
