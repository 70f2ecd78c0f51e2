"""Talking in the middle of a fight: the other side's reaction, and what it comes to."""

from typing import Literal

from poltroon.aacs.events import Parleyed, Roll
from poltroon.aacs.orders import CallOff, Edit, Grant, Parley, Surrender
from poltroon.aacs.state import Encounter
from poltroon.dice import Dice
from poltroon.errors import IllegalOrder
from poltroon.sides import Side

Reaction = Literal["attacks", "hostile", "wary", "open", "friendly", "eager"]
_UP_TO: dict[Reaction, int] = {
    "attacks": 2,
    "hostile": 5,
    "wary": 7,
    "open": 9,
    "friendly": 11,
    "eager": 12,
}
OFF_GUARD = "off guard"


def react(state: Encounter, parley: Parley, dice: Dice) -> Parleyed:
    if state.phase in ("muster", "over"):
        raise IllegalOrder("over" if state.ending else "not_begun")
    if state.duel:
        raise IllegalOrder("duelling")
    roll, _ = Roll.throw(dice, ())
    return Parleyed(parley.side, parley.secret, roll)


def reaction(total: int) -> Reaction:
    return next(word for word, most in _UP_TO.items() if total <= most)


def outcome(state: Encounter, side: Side, total: int) -> list[Edit]:
    """What a parley comes to with no GM. Only losing foes yield, and failure has a price."""
    ours, theirs = state.sides[side], state.sides[side.other]
    word = reaction(total)
    if total > _UP_TO["wary"] and theirs.temper_now == "steady" and theirs.can_talk:
        is_losing = theirs.share_down >= max(0.5, ours.share_down + 0.25) and not theirs.coming
        return [Surrender(side.other) if is_losing and word != "open" else CallOff("truce")]
    penalty = -4 if word == "attacks" else -2
    return [Grant(figure.name, OFF_GUARD, penalty, rounds=1) for figure in ours.standing]
