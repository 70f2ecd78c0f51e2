"""What the three kinds of fight share: moves go in, events come out, and both can be saved."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar, cast

from pydantic import Field, TypeAdapter

from poltroon.aacs import engine
from poltroon.aacs.events import Event as EncounterEvent
from poltroon.aacs.state import Encounter
from poltroon.dice import Dice, RecordedDice
from poltroon.rulebook import Rulebook
from poltroon.swordplay.duel import Duel, DuelMove, Exchange
from poltroon.swordplay.tournament import Bout, Tournament, TournamentMove

# Raise this with any change that could give the same moves and dice another result.
REVISION = 1

Kind = Literal["duel", "encounter", "tournament"]
Game = Duel | Encounter | Tournament
Move = DuelMove | engine.EncounterMove | TournamentMove
Event = Exchange | Bout | EncounterEvent

G = TypeVar("G", bound=Game)

_STATES: dict[Kind, type[Game]] = {"duel": Duel, "encounter": Encounter, "tournament": Tournament}
_MOVES: dict[Kind, Any] = {
    "duel": DuelMove,
    "encounter": engine.EncounterMove,
    "tournament": TournamentMove,
}


def kind_of(state: Game) -> Kind:
    return next(kind for kind, game in _STATES.items() if isinstance(state, game))


def apply(state: Game, move: Move, dice: Dice) -> Sequence[Event]:
    """Change `state` by one move of its own game."""
    if isinstance(state, Encounter):
        return engine.apply(state, cast(engine.EncounterMove, move), dice)
    return state.apply(cast(Any, move), dice)


class Journal(Generic[G]):
    """Plays moves, and keeps them with their dice and events."""

    def __init__(self, state: G, dice: Dice) -> None:
        self.state = state
        self.dice = RecordedDice(dice)
        self.moves: list[Move] = []
        self.events: list[Event] = []

    def play(self, move: Move) -> Sequence[Event]:
        events = apply(self.state, move, self.dice)
        self.moves.append(move)
        self.events += events
        return events


@cache
def _adapter(kind: Kind) -> TypeAdapter[Any]:
    return TypeAdapter(_STATES[kind])


@cache
def _tagged_list(union: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[Annotated[union, Field(discriminator="type")]])


def dump_state(state: Game) -> dict[str, Any]:
    adapter = _adapter(kind_of(state))
    return cast(dict[str, Any], adapter.dump_python(state, mode="json", exclude_none=True))


def load_state(kind: Kind, data: object, rules: Rulebook) -> Game:
    state: Game = _adapter(kind).validate_python(data)
    return state.bind(rules) if isinstance(state, Encounter) else state


def dump_moves(kind: Kind, moves: Iterable[Move]) -> list[Any]:
    return list(_tagged_list(_MOVES[kind]).dump_python(list(moves), mode="json", exclude_none=True))


def load_moves(kind: Kind, data: object) -> list[Move]:
    return list(_tagged_list(_MOVES[kind]).validate_python(data))


def dump_events(events: Iterable[Event]) -> list[Any]:
    return list(_tagged_list(Event).dump_python(list(events), mode="json", exclude_none=True))


def load_events(data: object) -> list[Event]:
    return list(_tagged_list(Event).validate_python(data))
