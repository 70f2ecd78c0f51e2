"""A player commands their own figures, a leader their side, and the GM anything."""

import re

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.state import seats
from bot.encounter.state.seats import FOES, EncounterFight
from bot.fights import store
from bot.fights.runner import is_gm, require_current
from bot.fights.snapshots import EncounterSnapshot
from bot.ui.words import esc, listed, mention
from poltroon.aacs.selection import find_figures
from poltroon.aacs.state import Encounter, Figure
from poltroon.text.names import find

_MENTION = re.compile(r"<@!?\d{15,20}>")
_JOINS = re.compile(r"^[\s,;&]*(?:and\b)?\s*|(?:\band)?[\s,;&]*$")


class Authority:
    """One caller's rights in one encounter."""

    def __init__(self, fight: EncounterFight, caller: Caller, is_gm: bool) -> None:
        self.fight, self.caller, self.is_gm = fight, caller, is_gm
        self.snapshot, self.state = fight.snapshot, fight.snapshot.state

    @property
    def own(self) -> list[Figure]:
        figures = seats.figures_of(self.snapshot, self.caller.user)
        return [figure for figure in figures if figure.status == "standing"]

    @property
    def awaited(self) -> list[Figure]:
        """The figures whose orders the fight needs from the caller."""
        return [
            self.state.named[question.figure or ""]
            for question, user in seats.awaited(self.fight).items()
            if question.topic == "act" and user == self.caller.user
        ]

    def no_figure(self) -> Refusal:
        for figure in seats.figures_of(self.snapshot, self.caller.user):
            if figure.status != "standing":
                return Refusal(wording.OUT[figure.status].format(figure=esc(figure.name)))
        return Refusal(wording.NO_FIGURE)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal(wording.NOT_THE_GM.format(gm=mention(self.fight.row.owner_id)))

    def leads(self, side: int) -> bool:
        leaders = self.state.sides[side].leader, seats.commander(self.snapshot, side)
        return self.is_gm or any(figure in leaders for figure in self.own)

    def commands(self, figure: Figure) -> bool:
        if seat := self.snapshot.seats.get(figure.name):
            return self.is_gm or seat.user == self.caller.user
        is_concealed = figure.name in seats.concealed(self.snapshot)
        return self.is_gm or (self.leads(figure.side) and not is_concealed)

    def any_figure(self, typed: str) -> Figure:
        if _MENTION.fullmatch(typed.strip()) and typed not in self.state.named:
            if len(theirs := self._played_by(typed)) > 1:
                raise Refusal(wording.PLAYS_SEVERAL.format(figures=esc(listed(theirs, "or"))))
            return self.state.named[theirs[0]]
        return self.state.named[find("figure called", typed, self.known)]

    def figures(
        self, typed: str, state: Encounter | None = None, exactly: bool = False
    ) -> list[Figure]:
        """A mention stands for all of that player's."""
        if _MENTION.search(typed) and typed not in self.state.named:
            others = (_JOINS.sub("", part) for part in _MENTION.split(typed))
            theirs = (name for found in _MENTION.findall(typed) for name in self._played_by(found))
            typed = "\n".join([*theirs, *filter(None, others)])
        return find_figures(state or self.state, typed, exactly)

    def _played_by(self, mentioned: str) -> list[str]:
        user, seated = int(mentioned.strip("<@!> ")), self.snapshot.seats
        if names := [name for name in self.known if name in seated and seated[name].user == user]:
            return names
        raise Refusal(wording.PLAYS_NOBODY.format(user=mention(user)))

    @property
    def known(self) -> list[str]:
        """The figures that the caller may know of."""
        is_blind = seats.is_ambush(self.snapshot) and not self.is_gm
        return [
            f.name
            for f in self.state.figures()
            if not (is_blind and f.side == FOES and f not in self.own)
        ]

    def figure(self, typed: str | None) -> Figure:
        """The named figure, or the caller's first that still needs an order."""
        if typed:
            return self.require_commands(self.any_figure(typed))
        candidates = self.awaited or [f for f in self.own if f.order is None] or self.own
        if not candidates:
            raise Refusal(wording.WHICH_FIGURE) if self.is_gm else self.no_figure()
        return candidates[0]

    def require_commands(self, figure: Figure) -> Figure:
        if not self.commands(figure):
            name, player = esc(figure.name), self._player_of(figure)
            raise Refusal(wording.NOT_YOUR_FIGURE.format(figure=name, player=player))
        return figure

    def any_side(self, typed: str) -> int:
        """By its name; `party` and `foes` always work."""
        names = {"party": seats.PARTY, "foes": FOES}
        if self.is_gm or not seats.is_ambush(self.snapshot):
            names |= {side.name.casefold(): n for n, side in enumerate(self.state.sides)}
        return names[find("side called", typed, names)]

    def side(self, typed: str | None) -> int:
        """The named side, or the caller's own; for a GM with no figure, the foes."""
        if typed:
            return self.require_leads(self.any_side(typed))
        if not (self.own or self.is_gm):
            raise self.no_figure()
        sides = [figure.side for figure in self.own] or [FOES]
        return self.require_leads(next((side for side in sides if self.leads(side)), sides[0]))

    def require_leads(self, number: int) -> int:
        if not self.leads(number):
            side = self.state.sides[number]
            leader = self._player_of(seats.commander(self.snapshot, number))
            raise Refusal(wording.NOT_THE_LEADER.format(side=esc(side.name), leader=leader))
        return number

    def _player_of(self, figure: Figure | None) -> str:
        seat = self.snapshot.seats.get(figure.name) if figure else None
        return mention(seat.user if seat else self.fight.row.owner_id)


async def look(caller: Caller, ended_too: bool = False) -> Authority:
    """The encounter as last committed, for reading."""
    fight = await store.load(caller, EncounterSnapshot)
    require_current(caller, fight, ended_too)
    return Authority(fight, caller, await is_gm(caller, fight))
