"""Suggestions while an order is being typed. They show nothing that the board does not."""

from typing import Literal

from bot.sessions.caller import Caller
from bot.sessions.encounter import seats
from bot.sessions.encounter.host import Encounters
from bot.text.panels import odds
from bot.text.report import health
from poltroon.aacs.view import prospect
from storage import fights

Whom = Literal["commanded", "friends", "foes", "anyone"]
Hints = list[tuple[str, str]]  # label and value


class OrderHints:
    def __init__(self, host: Encounters) -> None:
        self.host = host

    async def figures(self, caller: Caller, whom: Whom, acting: str | None = None) -> Hints:
        authority = await self.host.look(caller)
        table = authority.fight.table
        state, view = table.state, seats.public_view(table)
        labels = {f.name: f"{f.name} · {health(f)}" for side in view.sides for f in side.figures}
        figures = list(state.figures())
        if whom == "commanded":
            figures = [f for f in figures if f.status == "standing" and authority.commands(f)]
        elif whom == "friends" and not authority.is_gm:
            figures = [f for f in figures if f.side in {own.side for own in authority.own}]
        elif whom == "foes" and (acting or authority.own):
            actor = authority.figure(acting)
            figures = state.sides[1 - actor.side].standing
            for foe in figures if state.round else []:
                labels[foe.name] += (
                    f" · {odds(prospect(state, actor, foe, None, seats.concealed(table)))}"
                )
        return [(labels[figure.name], figure.name) for figure in figures]

    async def items(self, caller: Caller, acting: str | None, remedies: bool) -> Hints:
        kit = (await self.host.look(caller)).figure(acting).kit
        return [(name, name) for name in (kit.remedies if remedies else kit.arms)]

    async def sides(self, caller: Caller) -> Hints:
        state = (await self.host.look(caller)).fight.table.state
        return [(side.name, side.name) for side in state.sides]

    async def own_fights(self, caller: Caller) -> Hints:
        hints = []
        for ref in await fights.run_by(self.host.db, caller.guild, caller.user):
            if ref.kind == self.host.kind and (found := await fights.by_id(self.host.db, ref.id)):
                state = (await self.host.revive(found)).table.state
                sides = " against ".join(side.name for side in state.sides)
                hints.append((f"{sides}, round {state.round}", str(ref.id)))
        return hints
