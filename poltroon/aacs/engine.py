"""One door for every input to an encounter, so that play, forecasts and replays agree."""

from poltroon.aacs.edits import edit
from poltroon.aacs.events import Event
from poltroon.aacs.orders import Edit, Order
from poltroon.aacs.questions import submit
from poltroon.aacs.rounds import step
from poltroon.aacs.state import Encounter
from poltroon.dice import Dice
from poltroon.step import Step

EncounterInput = Order | Edit | Step


def apply(state: Encounter, given: EncounterInput, dice: Dice) -> list[Event]:
    if isinstance(given, Step):
        return step(state, dice)
    if isinstance(given, Order):
        submit(state, given)
        return []
    return edit(state, given)
