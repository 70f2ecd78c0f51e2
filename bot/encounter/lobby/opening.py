"""Opening an encounter, choosing its leaders, and beginning it."""

import secrets
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

from bot.campaign.library import Library
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.lobby.joining import ranking
from bot.encounter.lobby.screens import opening_screen
from bot.encounter.lobby.setup import Setup, afresh, bring_in, build_snapshot
from bot.encounter.runner import encounters
from bot.encounter.state import seats
from bot.encounter.state.authority import look
from bot.encounter.state.seats import FOES, PARTY
from bot.encounter.state.update import EncounterUpdate
from bot.fights.snapshots import EncounterSnapshot, Seat
from bot.fights.update import Purpose
from bot.ui.words import esc
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Promote, Rename
from poltroon.errors import IllegalOrder
from poltroon.figures.foes import named_for
from poltroon.forecasts.picking import Wanted, pick_gang
from poltroon.rulebook.book import Base
from poltroon.step import Step

_CREWS: dict[Base, str] = {"fantasy": "band", "starfarer": "crew"}


async def start(caller: Caller, setup: Setup) -> None:
    await open_lobby(caller, await build_snapshot(await Library.at(caller), setup), caller.user)
    if setup.difficulty and (setup.foes or setup.scenario):
        await caller.tell(wording.DIFFICULTY_UNUSED)


async def open_lobby(caller: Caller, snapshot: EncounterSnapshot, gm: int) -> None:
    def set_up(update: EncounterUpdate) -> None:
        update.row.owner_id = gm
        update.people |= {gm, *snapshot.people()}

    for promotion in (*ranking(snapshot, PARTY), *ranking(snapshot, FOES)):
        edit(snapshot.state, promotion)
    await encounters.start(caller, snapshot, snapshot.state.rules, "start", set_up)


async def rematch(caller: Caller) -> None:
    """Everyone starts unhurt, and the GM stays the same, whoever asked."""
    seen = await look(caller, ended_too=True)
    old, gm, players = seen.snapshot, seen.fight.row.owner_id, seats.players(seen.snapshot)
    if caller.user not in players.values():
        seen.require_gm()
    snapshot = EncounterSnapshot(
        state=afresh(old),
        settings=replace(
            old.settings, practice=(await caller.campaign()).wounds_carry, victories=0
        ),
        about=old.about,
        title=old.title,
        threats=old.threats,
        are_foes_picked=old.are_foes_picked,
        calls_gm=caller.user != gm,
        seats={name: Seat(user) for name, user in players.items()},
        names={user: name for user, name in old.names.items() if user in (gm, *players.values())},
    )
    await open_lobby(caller, snapshot, gm)


@encounters.handler(Purpose("leader"))
async def choose_leader(update: EncounterUpdate, typed: str) -> None:
    figure = update.any_figure(typed)
    # Anyone on the side may choose beforehand; in the fight, only its leader hands over.
    if update.state.round or figure.side not in {own.side for own in update.own}:
        update.require_leads(figure.side)
    update.play(Promote(figure.name))
    update.deed = wording.DID_PROMOTE.format(figure=figure.name)
    update.settings.leader_chosen.add(figure.side)
    update.confirm(wording.LEADS.format(figure=esc(figure.name)))


@encounters.handler(Purpose("begin"))
async def begin(update: EncounterUpdate) -> None:
    # A run that began by itself must not be stranded if its first try failed.
    if not (update.settings.victories and update.own) or update.snapshot.calls_gm:
        update.require_gm()
    await set_going(update)


async def set_going(update: EncounterUpdate) -> None:
    party, foes = update.state.sides
    if update.state.round:
        raise IllegalOrder("already_begun")
    update.rebase()
    if party.leader and not (foes.figures or foes.coming):
        await _pick_foes(update)
    if party.leader and party.name == wording.PARTY_NAME:
        leader = party.leader.name
        update.play(
            Rename(
                PARTY,
                named_for(leader, _CREWS[update.state.rules.base]) if party.figures[1:] else leader,
            )
        )
    update.deed, update.snapshot.events = wording.DID_BEGIN, []
    update.snapshot.round_step, update.settings.opening_range = update.step, update.state.range
    update.play(Step())
    update.play(Step())
    update.fight.backlog.append(opening_screen(update.fight, seats.public_view(update.snapshot)))


async def _pick_foes(update: EncounterUpdate) -> None:
    """In a run they are picked for the party at its best, so that wounds tell."""
    snapshot, settings = update.snapshot, update.settings
    party = afresh(snapshot) if settings.victories else update.state.copy()
    wanted, workers = (
        Wanted.of(settings.difficulty),
        update.caller.services.workers,
    )
    try:
        gang = await workers.run(pick_gang, party, wanted, secrets.token_hex(8))
    except (BrokenProcessPool, TimeoutError):
        raise Refusal(wording.NOT_PICKED) from None
    bring_in(snapshot, FOES, list(gang.groups), update.play)
    snapshot.are_foes_picked = True
