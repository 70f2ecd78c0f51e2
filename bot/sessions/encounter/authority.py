"""A player commands their own figures, a leader their side, and the GM anything."""

from dataclasses import dataclass

from bot.sessions.caller import Caller
from bot.sessions.encounter import seats
from bot.sessions.encounter.seats import FOES, EncounterFight
from bot.text.refusals import Refusal
from bot.text.words import esc, mention
from poltroon.aacs.state import Figure
from poltroon.names import find

NO_FIGURE = "You have no figure standing in this fight. `/encounter join` brings one in."


@dataclass(frozen=True)
class Authority:
    fight: EncounterFight
    caller: Caller
    is_gm: bool

    @property
    def own(self) -> list[Figure]:
        figures = seats.figures_of(self.fight.table, self.caller.user)
        return [figure for figure in figures if figure.status == "standing"]

    @property
    def awaited(self) -> list[Figure]:
        """The figures whose orders the fight needs from the caller."""
        return [
            self.fight.table.state.named[question.figure or ""]
            for question, user in seats.awaited(self.fight).items()
            if question.topic == "act" and user == self.caller.user
        ]

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal(f"Only the GM, {mention(self.fight.row.owner_id)}, can do that.")

    def leads(self, side: int) -> bool:
        return self.is_gm or self.fight.table.state.sides[side].leader in self.own

    def commands(self, figure: Figure) -> bool:
        table = self.fight.table
        if seat := table.seats.get(figure.name):
            return self.is_gm or seat.user == self.caller.user
        return self.is_gm or (self.leads(figure.side) and figure.name not in seats.concealed(table))

    def any_figure(self, typed: str) -> Figure:
        named = self.fight.table.state.named
        return named[find("figure called", typed, named)]

    def figure(self, typed: str | None) -> Figure:
        """The named figure, or the caller's first that still needs an order."""
        if typed:
            return self.require_commands(self.any_figure(typed))
        candidates = self.awaited or [f for f in self.own if f.order is None] or self.own
        if not candidates:
            raise Refusal("Say which figure, with `figure:`." if self.is_gm else NO_FIGURE)
        return candidates[0]

    def require_commands(self, figure: Figure) -> Figure:
        if not self.commands(figure):
            seat = self.fight.table.seats.get(figure.name)
            owner = mention(seat.user if seat else self.fight.row.owner_id)
            raise Refusal(f"{esc(figure.name)} takes orders from {owner}, not from you.")
        return figure

    def any_side(self, typed: str) -> int:
        """By its name; `party` and `foes` always work."""
        names = {"party": seats.PARTY, "foes": FOES}
        names |= {side.name.casefold(): n for n, side in enumerate(self.fight.table.state.sides)}
        return names[find("side called", typed, names)]

    def side(self, typed: str | None) -> int:
        """The named side, or the caller's own; for a GM with no figure, the foes."""
        if typed:
            return self.require_leads(self.any_side(typed))
        sides = [figure.side for figure in self.own] or [FOES] * self.is_gm
        if not sides:
            raise Refusal(NO_FIGURE)
        return self.require_leads(next((side for side in sides if self.leads(side)), sides[0]))

    def require_leads(self, number: int) -> int:
        if not self.leads(number):
            side = self.fight.table.state.sides[number]
            seat = self.fight.table.seats.get(side.leader.name) if side.leader else None
            leader = mention(seat.user if seat else self.fight.row.owner_id)
            raise Refusal(f"That is for the leader of {esc(side.name)}, {leader}.")
        return number
