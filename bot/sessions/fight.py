"""A fight loaded from storage, and one action upon it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Generic, Self, TypeVar

from pydantic import TypeAdapter

from bot.sessions.caller import Caller
from bot.tables import Table
from bot.text.screen import Screen
from poltroon.aacs.state import Encounter
from poltroon.dice import ProvableDice, commitment
from poltroon.games import REVISION, Event, Journal, Move, dump_state
from poltroon.record import Entry, Seed
from poltroon.rulebook import Rulebook
from storage.database import Transaction
from storage.fights import FightRow

T = TypeVar("T", bound=Table)

_SEEDS = TypeAdapter(list[Seed])
_SCREENS = TypeAdapter(list[Screen])


@cache
def _adapter(table: Any) -> TypeAdapter[Any]:
    return TypeAdapter(table)


def load_table(kind: type[T], snapshot: bytes, rules: Rulebook) -> T:
    shape: Any = kind
    table: T = _adapter(shape).validate_json(snapshot)
    if isinstance(table.state, Encounter):
        table.state.bind(rules)
    return table


@dataclass
class Fight(Generic[T]):
    row: FightRow
    stored: FightRow | None  # the row as the database has it
    table: T
    rules: Rulebook
    seeds: list[Seed] = field(default_factory=list)
    # Screens still to post. The first takes over the board's message, and a new board follows.
    backlog: list[Screen] = field(default_factory=list)

    @classmethod
    def load(cls, kind: type[T], row: FightRow, rules: Rulebook) -> Self:
        table = load_table(kind, row.snapshot, rules)
        backlog = _SCREENS.validate_json(row.unposted) if row.unposted else []
        return cls(replace(row), row, table, rules, _SEEDS.validate_json(row.seeds), backlog)

    @property
    def ended(self) -> bool:
        return self.row.ended_at is not None

    @property
    def seed(self) -> Seed:
        return self.seeds[-1]

    def reseed(self) -> None:
        secret = secrets.token_bytes(32)
        first_die = self.row.drawn + 1
        self.seeds.append(
            Seed(commitment=commitment(secret), first_die=first_die, seed=secret.hex())
        )

    def public_seeds(self) -> list[Seed]:
        """The newest stays secret while the fight goes on."""
        newest = self.seed if self.ended else self.seed.model_copy(update={"seed": None})
        return [*self.seeds[:-1], newest]

    def write_snapshot(self) -> None:
        shape: Any = type(self.table)
        self.row.snapshot = _adapter(shape).dump_json(self.table, exclude_none=True)
        self.row.seeds = _SEEDS.dump_json(self.seeds).decode()

    def write_backlog(self) -> None:
        self.row.unposted = _SCREENS.dump_json(self.backlog) if self.backlog else None


class _FightDice:
    """The fight's provable dice, salted by the interaction that draws a seed's first die."""

    def __init__(self, fight: Fight[Any], salt: int) -> None:
        self._fight, self._salt = fight, str(salt)

    def roll(self, faces: int = 6) -> int:
        seed, row = self._fight.seed, self._fight.row
        seed.salt = seed.salt or self._salt
        row.drawn += 1
        return ProvableDice(bytes.fromhex(seed.seed or ""), seed.salt, row.drawn - 1).roll(faces)


class Action(Generic[T]):
    """Everything that one command or click changes. It is committed whole, or thrown away."""

    def __init__(self, fight: Fight[T], caller: Caller, name: str, now: float) -> None:
        self.fight, self.caller, self.name, self.now = fight, caller, name, now
        self.table = fight.table
        self.step = fight.row.steps + 1
        # A deadline has no interaction. The board's id, too, was made after the seed.
        salt = caller.interaction or fight.row.message_id or fight.row.id
        self.journal: Journal[Any] = Journal(self.table.state, _FightDice(fight, salt))
        self.start: dict[str, Any] | None = None
        self.undoes: int | None = None
        self.reply: Screen | None = None  # for the caller alone
        self.frames: list[Screen] = []  # shown in turn before the board
        self.quiet = False  # a new board pings nobody
        self.minor = False  # if a crash keeps the board from showing it, nothing is held up
        self.people: set[int] = set()
        self.effects: list[Callable[[Transaction], None]] = []
        if self.table.based_at is not None and self.table.revision != REVISION:
            self.rebase()

    def rebase(self) -> None:
        """Log the whole position, so that a replay can start here."""
        self.journal.moves.clear()
        self.journal.events.clear()
        self.start = dump_state(self.table.state)
        self.table.based_at, self.table.revision = self.step, REVISION

    def play(self, move: Move) -> Sequence[Event]:
        return self.journal.play(move)

    def entry(self) -> bytes:
        by = str(self.caller.user) if self.caller.interaction else None
        entry = Entry.of(self.journal, self.name, by=by, start=self.start, undoes=self.undoes)
        return entry.model_dump_json(exclude_defaults=True).encode()
