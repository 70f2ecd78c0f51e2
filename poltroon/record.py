"""A fight's record: what the log stores, and what an export holds. See docs/dice.md.

Moves, events and states stay plain JSON here, so that a record from older rules still opens.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from poltroon.dice import MAX_FACES
from poltroon.files import read_json, validate
from poltroon.games import REVISION, Journal, Kind, dump_events, dump_moves, kind_of

MAX_RECORD_BYTES = 32 * 2**20

_Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Seed(_Part):
    commitment: _Hex
    first_die: StrictInt = 1
    salt: str | None = None  # None until its first die is drawn
    seed: _Hex | None = Field(None, repr=False)  # None until it is revealed


class Entry(_Part):
    """One action, and all that followed from it."""

    action: str
    by: str | None = None
    revision: StrictInt
    start: dict[str, Any] | None = None  # the position before it, where a replay needs one
    undoes: StrictInt | None = None  # returns to the position before this step
    moves: list[Any] = Field(default_factory=list)
    dice: list[StrictInt] = Field(default_factory=list)
    faces: list[Annotated[StrictInt, Field(ge=1, le=MAX_FACES)]] = Field(default_factory=list)
    events: list[Any] = Field(default_factory=list)

    @classmethod
    def of(cls, journal: Journal[Any], action: str, **details: Any) -> Self:
        return cls(
            action=action,
            revision=REVISION,
            moves=dump_moves(kind_of(journal.state), journal.moves),
            dice=journal.dice.values,
            faces=journal.dice.faces,
            events=dump_events(journal.events) if journal.events else [],
            **details,
        )


class Record(_Part):
    format: Literal["poltroon-fight"]
    version: Literal[1] = 1
    kind: Kind
    seeds: list[Seed]
    steps: list[Entry]
    result: dict[str, Any]
    rulebook: dict[str, Any]

    def to_bytes(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode()


def read_record(data: bytes) -> Record:
    return validate(Record, read_json(data, MAX_RECORD_BYTES))
