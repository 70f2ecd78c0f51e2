"""One door for every move in an encounter, so that play, forecasts and replays agree."""

from poltroon.aacs.edits import edit
from poltroon.aacs.events import Event
from poltroon.aacs.orders import Edit, Order
from poltroon.aacs.questions import submit
from poltroon.aacs.rounds import step
from poltroon.aacs.state import Encounter
from poltroon.dice import Dice
from poltroon.moves import Step

EncounterMove = Order | Edit | Step


def apply(state: Encounter, move: EncounterMove, dice: Dice) -> list[Event]:
    if isinstance(move, Step):
        return step(state, dice)
    if isinstance(move, Edit):
        return edit(state, move)
    submit(state, move)
    return []
