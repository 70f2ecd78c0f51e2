"""The size of an encounter that is played with no database to keep count."""

from dataclasses import dataclass

from poltroon.aacs.engine import EncounterInput
from poltroon.aacs.events import Event
from poltroon.aacs.size import is_too_large
from poltroon.aacs.state import Encounter
from poltroon.records.games import ENCOUNTER, Journal


@dataclass
class Meter:
    state: Encounter
    dice: int = 0
    logged: int = 0

    def add(self, journal: Journal[Encounter, EncounterInput, Event]) -> None:
        self.dice += len(journal.dice.values)
        self.logged += len(ENCOUNTER.inputs.dump_json(journal.inputs, exclude_none=True))
        self.logged += len(ENCOUNTER.events.dump_json(journal.events, exclude_none=True))

    def is_too_large(self) -> bool:
        return is_too_large(self.state, self.dice, self.logged)
