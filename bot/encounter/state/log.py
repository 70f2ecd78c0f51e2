"""Reading an encounter's log, without the steps that were undone."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from poltroon.aacs.engine import EncounterInput
from poltroon.aacs.events import Event


class _Part(BaseModel):
    """Some of an entry's keys. One entry can hold a whole fight, so the rest are left unread."""

    model_config = ConfigDict(defer_build=True)

    undoes: int | None = None


class Played(_Part):
    moves: list[Annotated[EncounterInput, Field(discriminator="type")]] = Field(
        default_factory=list
    )
    dice: list[int] = Field(default_factory=list)


class Told(_Part):
    events: list[Annotated[Event, Field(discriminator="type")]] = Field(default_factory=list)


P = TypeVar("P", bound=_Part)


def surviving(entries: Iterable[P], first: int) -> list[P]:
    """`first` is the step of the first entry."""
    kept: list[tuple[int, P]] = []
    for step, entry in enumerate(entries, first):
        while entry.undoes is not None and kept and kept[-1][0] >= entry.undoes:
            kept.pop()
        kept.append((step, entry))
    return [entry for _, entry in kept]
