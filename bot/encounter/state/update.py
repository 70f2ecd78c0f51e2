"""One change to an encounter, with the rights of whoever makes it."""

from collections.abc import Sequence
from typing import Literal

from bot.core.caller import Caller
from bot.encounter.state import seats
from bot.encounter.state.authority import Authority
from bot.fights.snapshots import EncounterSnapshot
from bot.fights.update import FightUpdate, Purpose
from bot.ui.screen import note
from poltroon.aacs.engine import EncounterInput
from poltroon.aacs.events import Event
from poltroon.aacs.state import Encounter

# How far the bot answers for people: not at all, this wait, this round, or to the end.
Fill = Literal["nothing", "wait", "round", "fight"]


_PANEL_VERBS = (
    "next",
    "resolve",
    "end",
    "range",
    "set",
    "surrender",
    "admit",
    "undo",
    "used",
    "answer",
)


class EncounterUpdate(FightUpdate[EncounterSnapshot, Encounter, EncounterInput, Event], Authority):
    def __init__(
        self, fight: seats.EncounterFight, caller: Caller, purpose: Purpose, is_gm: bool
    ) -> None:
        super().__init__(fight, caller, purpose, is_gm)
        self.settings = self.snapshot.settings
        self.fill: Fill = "nothing"
        self.round_before, self.wait_before = self.state.round, self.wait
        self.before = self.row.snapshot  # what an undo would restore
        self.gm_before = self.row.owner_id
        self.deed = ""  # naming what was done makes this a step that the GM can undo
        self.is_secret = False  # an undo must not tell the table what the deed was
        self.is_aside = False  # such as a request to join, which must not move the fight on
        self.heard = self.snapshot.heard or caller.user in seats.awaited(fight).values()

    @property
    def is_from_panel(self) -> bool:
        """The GM's panel stays open, and shows the result."""
        caller = self.caller
        is_private = caller.message not in (None, self.row.message_id)
        return self.is_gm and is_private and caller.control.verb in _PANEL_VERBS

    @property
    def wait(self) -> tuple[object, ...]:
        """Changes whenever people are asked something new, and so are owed a fresh timer."""
        return (
            self.snapshot.stamp(),
            self.settings.slow or self.state.phase,
            self.settings.timer,
            self.snapshot.parley,
            self.snapshot.challenge and self.snapshot.challenge.is_answered,
            self.state.duel and self.state.duel.round,
        )

    def play(self, given: EncounterInput) -> Sequence[Event]:
        """Its events are kept for the round's report."""
        events = super().play(given)
        self.snapshot.events += events
        return events

    def confirm(self, text: str) -> None:
        """Privately, unless they pressed the board and can see it change."""
        if not self.caller.message or self.caller.message != self.row.message_id:
            self.reply = note(text)
