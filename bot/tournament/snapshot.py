"""What is stored of a tournament."""

from dataclasses import dataclass, field

from bot.fights.snapshot import Snapshot
from poltroon.records.games import TOURNAMENT
from poltroon.swordplay.tournament import Tournament


@dataclass(kw_only=True)
class TournamentSnapshot(Snapshot):
    game = TOURNAMENT
    state: Tournament
    title: str
    window: int  # seconds in which to be ready
    equal: bool = False
    users: list[int] = field(default_factory=list)  # by entrant
    ready: set[int] = field(default_factory=set)

    def game_state(self) -> Tournament:
        return self.state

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
