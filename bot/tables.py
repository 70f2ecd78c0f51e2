"""A fight's snapshot: the rules' state, and the people and settings around it.

These classes are a stored format. A new field needs a default that keeps the old behaviour; any
other change needs a new `version`, and an upgrade where snapshots are loaded.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from poltroon.aacs.events import Event
from poltroon.aacs.state import Encounter
from poltroon.games import Game
from poltroon.swordplay.duel import Duel, Exchange
from poltroon.swordplay.odds import Handicap, Odds
from poltroon.swordplay.tournament import Tournament

StandingAction = Literal["attack", "flank", "infiltrate", "evade"]


@dataclass(kw_only=True)
class Table:
    state: Game
    version: Literal[1] = 1
    # The step whose log entry last held a whole position, and the rules revision since then.
    based_at: int | None = None
    revision: int = 0


@dataclass(kw_only=True)
class DuelTable(Table):
    state: Duel
    players: tuple[int | None, int | None]  # None for an NPC
    causes: tuple[str, str] = ("", "")  # whom each is champion for
    stakes: str = ""
    by_hand: bool = False
    lifetime: int  # seconds for which the challenge stands
    odds: Odds
    handicap: Handicap | None = None
    status: Literal["offered", "fighting", "fought", "declined", "withdrawn", "expired"] = "offered"
    to_accept: list[int] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    rematched: bool = False


@dataclass
class Seat:
    user: int
    away: bool = False
    standing: StandingAction | None = None


@dataclass(frozen=True)
class CarriedWounds:
    character: int
    before: int
    after: int


@dataclass(kw_only=True)
class EncounterTable(Table):
    state: Encounter
    seats: dict[str, Seat] = field(default_factory=dict)  # by figure
    characters: dict[str, int] = field(default_factory=dict)  # figures whose wounds carry over
    carried: list[CarriedWounds] = field(default_factory=list)  # saved at the end, for an undo
    # What the GM or a side has chosen, so that the bot leaves it alone.
    opening_range: int = 0
    led_by_gm: set[int] = field(default_factory=set)
    leader_chosen: set[int] = field(default_factory=set)
    temper_chosen: set[int] = field(default_factory=set)
    standing_ranges: dict[int, int] = field(default_factory=dict)
    slow: bool = False
    hold: bool = False
    hidden: bool = False
    timer: int | None = None
    # This round.
    events: list[Annotated[Event, Field(discriminator="type")]] = field(default_factory=list)
    round_step: int = 1  # the log step in which it began
    heard: bool = False  # a person has given an order
    silent_rounds: int = 0
    undos: int = 0


@dataclass(kw_only=True)
class TournamentTable(Table):
    state: Tournament
    title: str
    window: int  # seconds in which to be ready
    equal: bool = False
    users: list[int] = field(default_factory=list)  # by entrant
    ready: set[int] = field(default_factory=set)
