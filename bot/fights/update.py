"""Everything that one command, click or deadline changes. It is committed whole, or not at all."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal

from bot.core.caller import Caller
from bot.fights.fight import Fight, FightDice, T
from bot.ui.screen import Screen
from poltroon.records.games import REVISION, E, In, Journal, S, dump
from poltroon.records.record import Entry
from storage.database import Transaction

PurposeKind = Literal[
    "order",  # if a crash keeps the board from showing it, nothing is held up
    "edit",  # the GM changes the fight from outside the rules
    "undo",
    "timer",
    "other",
]


@dataclass(frozen=True)
class Purpose:
    """What an update is for."""

    label: str  # for people who read the record; nothing depends on it
    kind: PurposeKind = "other"
    undo_as: str = ""  # follows the word “Undo”. Naming an update makes it a step to undo
    ended_too: bool = False  # it may be done to a fight that is over


class FightUpdate(Journal[S, In, E], Generic[T, S, In, E]):
    def __init__(self, fight: Fight[T], caller: Caller, purpose: Purpose, is_gm: bool) -> None:
        self.fight = fight
        self.snapshot = fight.snapshot
        self.row = fight.row
        self.caller = caller
        self.purpose = purpose
        self.is_gm = is_gm
        self.now = caller.services.clock()
        self.step = fight.row.steps + 1
        self.stamp_before = fight.snapshot.stamp()
        # A deadline has no interaction. The board's id, too, was made after the seed.
        salt = caller.interaction or fight.row.message_id or fight.row.id
        state: Any = fight.snapshot.game_state()
        super().__init__(fight.snapshot.game, state, FightDice(fight, salt))
        self.start: dict[str, Any] | None = None
        self.undoes: int | None = None  # the step that an undo takes back
        self.reply: Screen | None = None  # for the caller alone
        self.frames: list[Screen] = []  # shown in turn before the board
        self.must_be_seen = purpose.kind != "order"
        self.people: set[int] = set()  # the users who are new to the fight
        self.writes: list[Callable[[Transaction], Awaitable[None]]] = []  # committed with the fight
        if self.snapshot.based_at is not None and self.snapshot.revision != REVISION:
            self.rebase()

    def rebase(self) -> None:
        """Log the whole position, so that a replay can start here."""
        self.inputs = []
        self.events = []
        self.start = dump(self.game.states, self.state)
        self.snapshot.based_at = self.step
        self.snapshot.revision = REVISION

    def introduce(self, user: int, name: str) -> None:
        self.people.add(user)
        if name:
            self.snapshot.names[user] = name

    def close(self) -> None:
        self.row.ended_at = self.now
        self.fight.set_deadline(None)

    def entry(self) -> Entry:
        by = str(self.caller.user) if self.caller.interaction else None
        is_edit = self.purpose.kind == "edit"
        return Entry.of(
            self, self.purpose.label, is_edit, by=by, start=self.start, undoes=self.undoes
        )


AnyUpdate = FightUpdate[Any, Any, Any, Any]
