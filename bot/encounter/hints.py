"""Suggestions while an order is being typed. They show nothing that the board does not."""

from typing import Literal

from bot.core.caller import Caller
from bot.encounter import seats
from bot.encounter.authority import look
from bot.encounter.screens.panels import odds
from bot.encounter.screens.report import health, in_brief
from bot.fights import store
from poltroon.aacs.view import prospect
from storage import fights

Whom = Literal["commanded", "friends", "foes", "anyone"]
Hints = list[tuple[str, str]]  # label and value


async def figures(caller: Caller, whom: Whom, acting: str | None = None) -> Hints:
    seen = await look(caller)
    state, view, found = seen.state, seats.public_view(seen.snapshot), list(seen.state.figures())
    labels = {f.name: f"{f.name} · {health(f)}" for side in view.sides for f in side.figures}
    if whom == "commanded":
        found = [f for f in found if f.status == "standing" and seen.commands(f)]
    elif whom == "friends" and not seen.is_gm:
        found = [f for f in found if f.side in {own.side for own in seen.own}]
    elif whom == "foes" and (acting or seen.own):
        actor, hidden = seen.figure(acting), seats.concealed(seen.snapshot)
        found = state.sides[1 - actor.side].standing
        for foe in found if state.round else []:
            labels[foe.name] += f" · {odds(prospect(state, actor, foe, None, hidden))}"
    return [(labels[figure.name], figure.name) for figure in found]


async def items(caller: Caller, acting: str | None, remedies: bool) -> list[str]:
    stats = (await look(caller)).figure(acting).stats
    return list(stats.remedies if remedies else stats.weapons)


async def sides(caller: Caller) -> list[str]:
    return [side.name for side in (await look(caller)).state.sides]


async def own_fights(caller: Caller) -> Hints:
    refs = await fights.run_by(caller.db, caller.guild, caller.user)
    found = [await store.by_id(caller.services, r.id) for r in refs if r.kind == "encounter"]
    return [(in_brief(seats.public_view(f.snapshot)), str(f.row.id)) for f in found if f]
