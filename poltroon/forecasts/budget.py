"""The processor time that one job may take.

A fight can take a millisecond or two seconds, and its size does not tell which. The rules have no
clock, so whoever wants a limit brings one.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass


def _stopped_clock() -> float:
    return 0


@dataclass(frozen=True, slots=True)
class Deadline:
    clock: Callable[[], float]
    at: float

    @property
    def has_passed(self) -> bool:
        return self.clock() >= self.at

    def share(self, fraction: float) -> "Budget":
        """That fraction of the time that is left."""
        return Budget(self.clock, fraction * (self.at - self.clock()))


@dataclass(frozen=True, slots=True)
class Budget:
    clock: Callable[[], float]
    seconds: float

    def start(self) -> Deadline:
        """Call this in the process that does the work, since each has its own clock."""
        return Deadline(self.clock, self.clock() + self.seconds)


UNLIMITED = Budget(_stopped_clock, math.inf)
