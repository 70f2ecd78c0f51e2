"""What is stored of a duel."""

from dataclasses import dataclass, field
from typing import Literal

from bot.fights.snapshot import Snapshot
from poltroon.records.games import DUEL
from poltroon.swordplay.duel import Duel, Exchange, Swing
from poltroon.swordplay.odds import Handicap, Odds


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
    status: Literal[
        "offered", "fighting", "fought", "declined", "withdrawn", "expired", "called off"
    ] = "offered"
    to_accept: list[int] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    rematched: bool = False
    declined_by: int | None = None
    last_clash: tuple[Swing, Swing] | None = None  # the two hits that a hero answered by yielding

    def chooser(self) -> int | None:
        """The player who must now choose to hit or parry, if there is one."""
        duel = self.state
        if duel.clash and duel.hero is not None:
            return self.players[duel.hero]
        return None

    def game_state(self) -> Duel:
        return self.state

    def stamp(self) -> str:
        return f"{self.state.round}.{int(bool(self.state.clash))}"

    def people(self) -> set[int]:
        return {user for user in self.players if user}

    def time_to_answer(self) -> int | None:
        return self.lifetime if self.state.stances and self.status == "fighting" else None

    def has_secret_picks(self) -> bool:
        return any(self.state.stances or ())
