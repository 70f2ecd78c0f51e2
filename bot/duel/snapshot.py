"""What is stored of a duel."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.fights.snapshot import Claim, Next, Snapshot
from poltroon.records.games import DUEL
from poltroon.sides import Side
from poltroon.swordplay.duel import Duel, Exchange, Swing
from poltroon.swordplay.odds import Handicap, Odds
from storage.results import FORMER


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
    deserted: Side | None = (
        None  # its player was forgotten in mid-duel, and the result still counts
    )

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

    def on_record(self, corner: Side) -> int | None:
        """Whose result that fighter's is. None for an NPC."""
        return FORMER if corner == self.deserted else self.players[corner]

    def claims(self, owners: Mapping[int, int]) -> dict[str, Claim]:
        pairs = zip(self.state.fighters, self.players, strict=True)
        return {fighter.name: Claim(player) for fighter, player in pairs}

    def go_on_without(self, user: int, figures: Collection[str], is_over: bool) -> Next | None:
        """The bot takes over their fighter. A challenge of theirs, or to them, lapses."""
        if is_over:
            return None
        if user not in self.players:
            return "redraw"
        if self.status == "offered":
            return "expire"
        self.deserted = Side(self.players.index(user))
        to_pick = {self.players[corner] for corner in self.state.to_pick}
        is_last = self.people() == {user}
        if is_last or self.chooser() == user or to_pick - {None} == {user}:
            return "expire"
        return "redraw"

    def forget(self, user: int, figures: Collection[str], owners: Mapping[int, int]) -> None:
        super().forget(user, figures, owners)
        first, second = (None if player == user else player for player in self.players)
        self.players = first, second
        self.to_accept = [other for other in self.to_accept if other != user]
        if self.declined_by == user:
            self.declined_by = None

    def time_to_answer(self) -> int | None:
        return self.lifetime if self.state.stances and self.status == "fighting" else None

    def has_secret_picks(self) -> bool:
        return any(self.state.stances or ())
