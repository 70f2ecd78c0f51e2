"""The two sides of any fight."""

from enum import IntEnum


class Side(IntEnum):
    """Stored, and accepted from scripts, as 0 or 1."""

    FIRST = 0
    SECOND = 1

    other: "Side"  # set below: a forecast reads it so often that a property would slow it


SIDES = Side.FIRST, Side.SECOND
PARTY, FOES = SIDES  # in an encounter
Side.FIRST.other = Side.SECOND
Side.SECOND.other = Side.FIRST
