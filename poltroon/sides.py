"""The two sides of any fight."""

from enum import IntEnum


class Side(IntEnum):
    """Stored, and accepted from scripts, as 0 or 1."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        return _OTHERS[self]


SIDES = Side.FIRST, Side.SECOND
PARTY, FOES = SIDES  # in an encounter
_OTHERS = Side.SECOND, Side.FIRST
