"""The bot's suggestions, and fights that it plays alone."""

from collections.abc import Iterator, Sequence

from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.doctrine.planner import plan
from poltroon.aacs.orders import CallOff, Declare, Flee, Move, Order
from poltroon.aacs.questions import pending
from poltroon.aacs.scenario import SideScript
from poltroon.aacs.state import Encounter
from poltroon.step import Step


def suggest(state: Encounter, side: int) -> list[Order]:
    """What the side's doctrine would order for the next step, where nothing is filed."""
    if state.phase == "orders":
        return [act for act in plan(state, side) if state.named[act.figure].order is None]
    if not any(question.side == side for question in pending(state)):
        return []
    outlook = Outlook(state, side)
    if state.phase == "move":
        return [Move(side, outlook.move()[0])]
    if state.phase == "flight":
        return [Flee(side, outlook.running)]
    return [Declare(side, outlook.stance())]


def autoplay(
    state: Encounter,
    script: Sequence[tuple[SideScript, SideScript]] = (),
    last_round: int | None = None,
) -> Iterator[Order | Step | CallOff]:
    """The inputs of a fight led by a script, then by the bot. Apply each before taking the next."""
    limit = max(state.round, len(script), state.rules.encounter.round_limit)
    while state.phase != "over":
        if state.phase == "start":
            if state.round >= limit:
                yield CallOff("draw")
                return
            if state.round == last_round:
                return
        elif state.phase != "muster":
            for side in (0, 1):
                if state.round <= len(script):
                    yield from script[state.round - 1][side].orders(state, side)
                else:
                    yield from suggest(state, side)
        yield Step()
