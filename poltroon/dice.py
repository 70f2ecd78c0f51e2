"""Sources of dice, and formulas such as 2d6+1."""

import hashlib
import hmac
import itertools
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import floor
from typing import Protocol

from poltroon.errors import BadInput

MAX_DICE = 100
MAX_FACES = 1000

_FORMULA = re.compile(r"(\d{0,6}) ?d(\d{0,6}) ?(?:([+-]) ?(\d{1,4}))?", re.IGNORECASE)


class Dice(Protocol):
    def roll(self, faces: int = 6) -> int: ...


class RandomDice:
    """Fast dice for simulation. The same seed gives the same dice."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(seed).random
        self.drawn = 0

    def roll(self, faces: int = 6) -> int:
        self.drawn += 1
        return floor(self._random() * faces) + 1


class ScriptedDice:
    """Dice that show the given values, in order."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = values
        self.used = 0

    def roll(self, faces: int = 6) -> int:
        if self.used == len(self._values):
            raise BadInput(f"The dice ran out after {self.used}. Give more, or leave them out.")
        value = self._values[self.used]
        self.used += 1
        if not 1 <= value <= faces:
            raise BadInput(f"Die {self.used} is {value}, but a d{faces} shows 1 to {faces}.")
        return value


class ProvableDice:
    """Dice that anyone can check once the seed is revealed. See docs/dice.md."""

    def __init__(self, seed: bytes, salt: str, drawn: int = 0) -> None:
        self._seed = seed
        self._salt = salt
        self.drawn = drawn

    def roll(self, faces: int = 6) -> int:
        self.drawn += 1
        candidates = (self._candidate(attempt) for attempt in itertools.count())
        # Values past the last whole multiple of `faces` would favour the low faces.
        return next(value for value in candidates if value < 2**32 - 2**32 % faces) % faces + 1

    def _candidate(self, attempt: int) -> int:
        message = f"{self._salt}:{self.drawn}:{attempt}".encode()
        return int.from_bytes(hmac.digest(self._seed, message, "sha256")[:4])


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class RecordedDice:
    """Remembers what other dice rolled."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self.values: list[int] = []
        self.faces: list[int] = []

    def roll(self, faces: int = 6) -> int:
        value = self._source.roll(faces)
        self.values.append(value)
        self.faces.append(faces)
        return value


@dataclass(frozen=True, slots=True)
class Formula:
    count: int
    faces: int = 6
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Formula":
        """Read `2d6+1`, `d20`, or Traveller's `2D+1`."""
        match = _FORMULA.fullmatch(" ".join(re.sub("[−–—]", "-", text).split()))
        if not match:
            raise BadInput(f"“{text}” is not a roll. Write it like 2d6+1 or 2D+1.")
        count, faces, sign, bonus = match.groups()
        formula = cls(int(count or 1), int(faces or 6), int(sign + bonus) if sign else 0)
        if not (1 <= formula.count <= MAX_DICE and 1 <= formula.faces <= MAX_FACES):
            raise BadInput(f"“{text}” must be 1 to {MAX_DICE} dice of 1 to {MAX_FACES} faces.")
        return formula

    def roll(self, dice: Dice) -> list[int]:
        return [dice.roll(self.faces) for _ in range(self.count)]

    @property
    def twice_mean(self) -> int:
        """Twice the mean roll, which is a whole number, so that weapons compare exactly."""
        return self.count * (self.faces + 1) + 2 * self.bonus

    def __str__(self) -> str:
        return f"{self.count}d{self.faces}" + (f"{self.bonus:+}" if self.bonus else "")


def ways_to_roll(needed: int) -> int:
    """How many of the 36 throws of 2d6 total `needed` or more."""
    return _WAYS[min(max(needed, 0), 13)]


_WAYS = [sum(a + b >= n for a in range(1, 7) for b in range(1, 7)) for n in range(14)]
