"""What every kind of fight stores: the rules' state, and the people and settings around it.

Snapshots are a stored format, so a change to one needs a migration in `storage/migrations`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import TypeAdapter

from poltroon.records.games import Game, State
from poltroon.rulebook.book import Rulebook

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(kw_only=True)
class Snapshot(ABC):
    game: ClassVar[Game[Any, Any, Any]]

    # The step whose log entry last held a whole position, and the rules revision since then.
    based_at: int | None = None
    revision: int = 0
    logged: int = 0  # the size of its log, in bytes
    names: dict[int, str] = field(default_factory=dict)  # of its people, by user

    @classmethod
    def load(cls, stored: bytes, rules: Rulebook) -> Self:
        snapshot: Self = _adapter(cls).validate_json(stored, extra="forbid")
        cls.game.bind(snapshot.game_state(), rules)
        return snapshot

    def dump(self) -> bytes:
        return _adapter(type(self)).dump_json(self, exclude_none=True)

    @abstractmethod
    def game_state(self) -> State:
        """The part that the rules play on."""

    @abstractmethod
    def stamp(self) -> str:
        """A name for this moment, so that a button made for another moment is refused."""

    @abstractmethod
    def people(self) -> set[int]:
        """The users who have played in the fight or are about to, but not mere visitors."""

    def forget(self, user: int) -> None:
        """Drop all trace of someone who is not among its people."""
        self.names.pop(user, None)

    def time_to_answer(self) -> int | None:
        """Seconds that people are owed from when they can first see the board."""
        return None

    def given_title(self) -> str:
        """The title that people have given the fight, if any."""
        return ""

    def has_secrets(self) -> bool:
        """Whether its record holds something that only its GM may see."""
        return False

    def has_secret_picks(self) -> bool:
        """Whether a stance has been picked. Not even the GM may see one before it is used."""
        return False
