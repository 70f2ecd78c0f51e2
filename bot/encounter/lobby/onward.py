"""Pressing on after a victory: the same party, a short breather, and harder foes."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.campaign.library import Library, Saved
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.board.screens.ending import next_foes_form
from bot.encounter.lobby import opening
from bot.encounter.lobby.setup import bring_in, named_groups
from bot.encounter.runner import encounters
from bot.encounter.state import seats
from bot.encounter.state.authority import Authority, look
from bot.encounter.state.seats import FOES, PARTY
from bot.encounter.state.update import EncounterUpdate
from bot.fights.snapshots import EncounterSnapshot, Seat
from bot.fights.update import Purpose
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Enlist
from poltroon.aacs.state import Encounter, Figure, Force
from poltroon.aacs.wounds import after_a_breather
from poltroon.errors import IllegalOrder
from poltroon.figures.sheet import refit
from storage import fights, saved_items


async def ask_for_foes(caller: Caller) -> None:
    (await look(caller, ended_too=True)).require_gm()
    await caller.responder.ask(next_foes_form(caller.control.to("onward")))


async def press_on(caller: Caller) -> None:
    """It begins at once, unless a GM who chose the last foes may want to choose the next."""
    seen, typed = await look(caller, ended_too=True), caller.press.fields.get("text")
    old, gm = seen.snapshot, seen.fight.row.owner_id
    players = {
        user for name, user in seats.players(old).items() if old.state.named[name].side == PARTY
    }
    if typed or caller.user not in players:
        seen.require_gm()
    if old.state.winner != PARTY:
        raise Refusal(wording.NO_VICTORY)
    latest = await fights.in_channel(caller.db, caller.channel, "encounter")
    if latest and latest.id != seen.fight.row.id:
        raise Refusal(wording.NOT_THE_LATEST)
    library = await Library.at(caller)
    snapshot = await _next_fight(library, seen)
    if typed:
        bring_in(snapshot, FOES, await named_groups(library, typed), partial(edit, snapshot.state))
    snapshot.calls_gm = not (seen.is_gm or gm in players or old.are_foes_picked)
    await opening.open_lobby(caller, snapshot, gm)
    if not snapshot.calls_gm:
        # A step of its own, so that the seal on the dice is posted before the first is rolled.
        await _begin(replace(caller.as_command(), interaction=None))


@encounters.handler(Purpose("begin"))
async def _begin(update: EncounterUpdate) -> None:
    if not update.state.round:
        await opening.set_going(update)


async def _next_fight(library: Library, seen: Authority) -> EncounterSnapshot:
    old, party = seen.snapshot, seen.state.sides[PARTY]
    sides = (
        Force(party.name, temper=party.temper, doctrine=party.doctrine),
        Force(wording.FOES_NAME),
    )
    terrain = old.state.terrain if old.state.terrain in library.rules.terrain else "field"
    settings = replace(
        old.settings,
        victories=old.settings.victories + 1,
        opening_range=0,
        is_doctrine_chosen=False,
        leader_chosen=old.settings.leader_chosen - {FOES},
        temper_chosen=old.settings.temper_chosen - {FOES},
        own_tempers={
            side: temper for side, temper in old.settings.own_tempers.items() if side == PARTY
        },
    )
    snapshot = EncounterSnapshot(
        state=Encounter(sides, terrain).bind(library.rules), settings=settings
    )
    for figure in party.figures:
        with suppress(IllegalOrder):  # it is dead
            await _bring_along(library, old, snapshot, figure)
    if not snapshot.seats:
        raise Refusal(wording.NOBODY_LEFT)
    kept = {seen.fight.row.owner_id, *snapshot.people()}
    snapshot.names = {user: name for user, name in old.names.items() if user in kept}
    beaten = old.state.sides[FOES].figures
    snapshot.last_threat = sum(old.threats.get(f.name, 0) for f in beaten) / len(party.figures)
    # So that coming back in a new figure needs the GM's consent, as it does within a fight.
    snapshot.vacated = {
        n: user for n, user in seats.players(old).items() if n not in snapshot.seats
    }
    return snapshot


async def _bring_along(
    library: Library, old: EncounterSnapshot, new: EncounterSnapshot, figure: Figure
) -> None:
    name, sheet, wounds = figure.name, figure.sheet, figure.wounds
    spent = figure.spent
    if item := await saved_items.by_id(library.db, old.characters.get(name, 0)):
        saved = Saved.of(item).profile  # it may have rested, or been changed, since
        sheet, wounds = replace(saved.sheet, name=name), saved.wounds
        spent = saved.spent if library.campaign.uses_carry else spent
    sheet = refit(library.rules, sheet)
    edit(
        new.state,
        Enlist(
            PARTY,
            sheet,
            after_a_breather(library.rules, sheet, wounds),
            spent=spent,
            duel=figure.duel,
        ),
    )
    new.state.named[name].protection = figure.protection
    if seat := old.seats.get(name):
        new.seats[name] = Seat(seat.user, seat.away)
    if name in old.sources:
        new.sources[name] = old.sources[name]
    if item:
        new.characters[name], new.settled[item.id] = item.id, wounds
        new.settled_uses[item.id] = dict(spent)
