"""A fight's snapshot: the rules' state, and the people and settings around it.

These classes are a stored format. A new field needs a default that keeps the old behaviour; any
other change needs a function in `_UPGRADES`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, TypeAdapter
from pydantic_core import from_json

from bot.ui.screen import Screen
from poltroon.aacs.doctrine.challenges import Pairing
from poltroon.aacs.events import Event
from poltroon.aacs.orders import StandingAction, Temper
from poltroon.aacs.state import Encounter
from poltroon.figures.profile import Profile
from poltroon.forecasts.balance import Difficulty
from poltroon.records.games import DUEL, ENCOUNTER, TOURNAMENT, Game, State
from poltroon.rulebook.book import Rulebook
from poltroon.swordplay.duel import Duel, Exchange, Swing
from poltroon.swordplay.odds import Handicap, Odds
from poltroon.swordplay.tournament import Tournament


def _gather_settings(kind: str, data: dict[str, Any]) -> None:
    keys = "slow hold hidden timer opening_range led_by_gm leader_chosen temper_chosen"
    if kind == "encounter":
        data["settings"] = {key: data.pop(key) for key in keys.split() if key in data}


# The first takes a snapshot from version 1 to version 2, and so on.
_UPGRADES: tuple[Callable[[str, dict[str, Any]], None], ...] = (_gather_settings,)
VERSION = len(_UPGRADES) + 1

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(kw_only=True)
class Snapshot(ABC):
    game: ClassVar[Game[Any, Any, Any]]
    state: State
    version: Annotated[int, Field(le=VERSION)] = VERSION
    # The step whose log entry last held a whole position, and the rules revision since then.
    based_at: int | None = None
    revision: int = 0
    names: dict[int, str] = field(default_factory=dict)  # of its people, by user

    @classmethod
    def load(cls, stored: bytes, rules: Rulebook) -> Self:
        data = from_json(stored)
        for upgrade in _UPGRADES[data["version"] - 1 :]:
            upgrade(cls.game.kind, data)
            data["version"] += 1
        snapshot: Self = _adapter(cls).validate_python(data, extra="forbid")
        cls.game.bind(snapshot.state, rules)
        return snapshot

    def dump(self) -> bytes:
        return _adapter(type(self)).dump_json(self, exclude_none=True)

    @abstractmethod
    def stamp(self) -> str:
        """Names the moment, so that a button made for another is refused."""

    @abstractmethod
    def people(self) -> set[int]:
        """Who has played in it, or is about to. Someone who only looked in is left out."""

    def forget(self, user: int) -> None:
        """Drop all trace of someone who is not among its people."""
        self.names.pop(user, None)

    def time_to_answer(self) -> int | None:
        """Seconds that people are owed from when they can first see the board."""
        return None

    def given_title(self) -> str:
        """What its people have called it, if anything."""
        return ""

    def has_secrets(self) -> bool:
        return False

    def has_secret_picks(self) -> bool:
        """Stances, which not even its GM may see before they are used."""
        return False


@dataclass(kw_only=True)
class DuelSnapshot(Snapshot):
    game = DUEL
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
    declined_by: int | None = None
    last_clash: tuple[Swing, Swing] | None = None  # that was answered by yielding

    def stamp(self) -> str:
        return f"{self.state.round}.{int(bool(self.state.clash))}"

    def people(self) -> set[int]:
        return {user for user in self.players if user}

    def time_to_answer(self) -> int | None:
        return self.lifetime if self.state.stances and self.status == "fighting" else None

    def has_secret_picks(self) -> bool:
        return any(self.state.stances or ())


@dataclass
class Seat:
    user: int
    away: bool = False
    standing: StandingAction | None = None
    missed: bool | None = None  # let the timer run out, and has not been heard from since
    # What the player last chose for an attack, and at which range they chose the weapon.
    target: str | None = None
    weapon: str | None = None
    range: int | None = None


@dataclass(frozen=True)
class CarriedWounds:
    character: int
    before: int
    after: int
    spent: dict[str, int] | None = None  # uses, added to the saved character's


@dataclass(frozen=True)
class Newcomer:
    """A figure that a player would bring in, or one already there that they would take over."""

    side: int
    profile: Profile
    character: int | None = None  # the saved character whose wounds carry over
    is_claim: bool = False
    source: int | None = None  # the saved character, whether or not they do


@dataclass(frozen=True)
class LastChange:
    """What an undo would take back."""

    step: int
    what: str  # plain text
    by: int
    gm: int  # who was the GM before it
    is_secret: bool | None = None


@dataclass(frozen=True)
class OpenParley:
    side: int  # that called for it
    reaction: int  # the other side's roll, which only the GM sees


@dataclass
class OpenChallenge:
    side: int  # that made it
    stances: bool
    pairings: list[Pairing]  # that the other side chooses among, until it has named its champion
    waits_for: list[int]  # users
    is_answered: bool = False
    by: int = 0
    situation: str = ""  # a token for its figures and their players, as the odds found them


@dataclass(frozen=True)
class Rating:
    """The party's chance to win, led by the doctrine or only pressing the first button."""

    lineup: str  # a token for the lobby that was rated
    chance: float
    naive_chance: float


@dataclass(kw_only=True)
class EncounterSettings:
    """How the table has chosen to play. A rematch keeps all of it."""

    slow: bool = False
    hold: bool = False
    hidden: bool = False
    timer: int | None = None
    closed: bool = False  # to anyone who would join
    practice: bool = False  # no wounds are carried in or out
    difficulty: Difficulty | None = None  # of foes that the bot picks
    victories: int = 0  # in the run that led to this fight
    # What the GM or a side has chosen, so that the bot leaves it alone.
    opening_range: int = 0
    led_by_gm: set[int] = field(default_factory=set)
    leader_chosen: set[int] = field(default_factory=set)
    is_doctrine_chosen: bool = False  # the foes'
    temper_chosen: set[int] = field(default_factory=set)
    own_tempers: dict[int, Temper] = field(
        default_factory=dict
    )  # of sides made fearless by players


@dataclass(kw_only=True)
class EncounterSnapshot(Snapshot):
    game = ENCOUNTER
    state: Encounter
    settings: EncounterSettings = field(default_factory=EncounterSettings)
    seats: dict[str, Seat] = field(default_factory=dict)  # by figure
    characters: dict[str, int] = field(default_factory=dict)  # figures whose wounds carry over
    sources: dict[str, int] = field(default_factory=dict)  # every figure that is a saved character
    settled_uses: dict[int, dict[str, int]] = field(
        default_factory=dict
    )  # as `settled`, if they carry
    carried: list[CarriedWounds] = field(default_factory=list)  # saved so far, for an undo
    # By character, how many of its figure's wounds the saved one has. An undo leaves this alone.
    settled: dict[int, int] = field(default_factory=dict)
    played: set[int] = field(default_factory=set)  # users who have given an order
    vacated: dict[str, int] = field(default_factory=dict)  # who left each figure to the bot
    turned_away: list[int] = field(default_factory=list)  # once for each request declined
    requests: dict[int, Newcomer] = field(default_factory=dict)  # by user, for the GM to answer
    last_change: LastChange | None = None
    standing_ranges: dict[int, int] = field(default_factory=dict)  # by side
    title: str = ""
    parley: OpenParley | None = None
    parleyed_in: int = 0  # the round of the last one
    challenge: OpenChallenge | None = None
    challenged: set[int] = field(default_factory=set)  # sides that have made theirs
    about: dict[str, str] = field(default_factory=dict)  # each kind of foe, as the bestiary has it
    threats: dict[str, float] = field(default_factory=dict)  # of each foe
    last_threat: float = 0  # in a run, of the last fight's foes, for each of the party
    warded: set[str] = field(default_factory=set)  # hidden foes who were seen to shrug off harm
    retreating: set[int] = field(default_factory=set)  # sides whose leader last chose to run
    are_foes_picked: bool = False  # by the bot
    rating: Rating | None = None
    calls_gm: bool = False  # someone else opened the lobby
    last_round: Screen | None = None  # its report, which the board shows until the next one
    # This round.
    events: list[Annotated[Event, Field(discriminator="type")]] = field(default_factory=list)
    round_step: int = 1  # the log step in which it began
    heard: bool = False  # a person has given an order
    silent_rounds: int = 0
    undos: int = 0

    def stamp(self) -> str:
        # Not the step: two people's clicks on one board must both count.
        return f"{self.state.round}.{self.undos}"

    def people(self) -> set[int]:
        return self.played | {seat.user for seat in self.seats.values()}

    def forget(self, user: int) -> None:
        super().forget(user)
        self.requests.pop(user, None)
        self.vacated = {name: left if left != user else 0 for name, left in self.vacated.items()}
        self.turned_away = [other for other in self.turned_away if other != user]
        if self.last_change and user in (self.last_change.by, self.last_change.gm):
            self.last_change = LastChange(self.last_change.step, "", 0, 0)

    def unlink(self, figure: str) -> None:
        """From any saved character."""
        self.characters.pop(figure, None)
        self.sources.pop(figure, None)

    def time_to_answer(self) -> int | None:
        return self.settings.timer

    def given_title(self) -> str:
        return self.title

    def has_secrets(self) -> bool:
        return self.settings.hidden

    def has_secret_picks(self) -> bool:
        return bool(self.state.duel and any(self.state.duel.stances or ()))


@dataclass(kw_only=True)
class TournamentSnapshot(Snapshot):
    game = TOURNAMENT
    state: Tournament
    title: str
    window: int  # seconds in which to be ready
    equal: bool = False
    users: list[int] = field(default_factory=list)  # by entrant
    ready: set[int] = field(default_factory=set)

    def stamp(self) -> str:
        return str(len(self.state.rounds))

    def people(self) -> set[int]:
        return set(self.users)

    def time_to_answer(self) -> int:
        return self.window

    def given_title(self) -> str:
        return self.title

    def has_secret_picks(self) -> bool:
        return any(match.duel for match in self.state.open_matches.values())


SNAPSHOTS: dict[str, type[Snapshot]] = {
    kind.game.kind: kind for kind in (DuelSnapshot, EncounterSnapshot, TournamentSnapshot)
}
