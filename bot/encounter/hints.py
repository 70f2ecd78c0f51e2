"""Suggestions while an order is being typed. They show nothing that the board does not."""

from collections import Counter
from typing import Literal

from bot.core.caller import Caller
from bot.encounter.board.screens.report import in_brief
from bot.encounter.board.screens.standings import with_health
from bot.encounter.orders.screens.intents import odds
from bot.encounter.state import seats
from bot.encounter.state.authority import look
from bot.fights import store
from bot.ui.abilities import describe_effect
from poltroon.aacs.prospects import prospect
from poltroon.text.english import plural
from poltroon.text.names import stem_and_number
from storage import fights

Whom = Literal["commanded", "friends", "foes", "anyone"]
Hints = list[tuple[str, str]]  # label and value


async def figures(caller: Caller, whom: Whom, acting: str | None = None) -> Hints:
    seen = await look(caller)
    state, view, found = (
        seen.state,
        seats.public_view(seen.snapshot),
        [seen.state.named[name] for name in seen.known],
    )
    labels = {f.name: with_health(f) for side in view.sides for f in side.figures}
    if whom == "commanded":
        found = [f for f in found if f.status == "standing" and seen.commands(f)]
    elif whom == "friends" and not seen.is_gm:
        found = [f for f in found if f.side in {own.side for own in seen.own}]
    elif whom == "foes" and (acting or seen.own):
        actor, hidden = seen.figure(acting), seats.concealed(seen.snapshot)
        found = [foe for foe in state.sides[1 - actor.side].standing if foe in found]
        for foe in found if state.round else []:
            labels[foe.name] += f" · {odds(prospect(state, actor, foe, None, hidden))}"
    return [(labels[figure.name], figure.name) for figure in found]


async def groups(caller: Caller) -> Hints:
    """Each kind of which there are several, the sides, and each figure."""
    kinds = Counter(stem_and_number(name)[0] for name in (await look(caller)).known)
    several = [(f"{plural(kind)} · all {n}", plural(kind)) for kind, n in kinds.items() if n > 1]
    sides = [(f"{word} · the whole side", word) for word in ("party", "foes")]
    return [*several, *sides, *await figures(caller, "anyone")]


async def effects(caller: Caller) -> Hints:
    known = (await look(caller)).state.rules.effects
    return [(f"{name} · {describe_effect(effect)}", name) for name, effect in known.items()]


async def items(caller: Caller, acting: str | None, remedies: bool) -> list[str]:
    stats = (await look(caller)).figure(acting).stats
    return list(stats.remedies if remedies else stats.weapons)


async def sides(caller: Caller) -> list[str]:
    seen = await look(caller)
    return (
        ["party", "foes"]
        if seats.is_ambush(seen.snapshot)
        else [side.name for side in seen.state.sides]
    )


async def own_fights(caller: Caller) -> Hints:
    refs = await fights.run_by(caller.db, caller.guild, caller.user)
    found = [await store.by_id(caller.services, r.id) for r in refs if r.kind == "encounter"]
    return [(in_brief(seats.public_view(f.snapshot)), str(f.row.id)) for f in found if f]
