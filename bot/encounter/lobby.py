"""Opening an encounter, choosing its leaders, and beginning it."""

from dataclasses import replace

from bot.campaign.library import Library
from bot.core.caller import Caller
from bot.encounter import seats, wording
from bot.encounter.authority import look
from bot.encounter.joining import ranking
from bot.encounter.pacing import dice_button
from bot.encounter.runner import encounters
from bot.encounter.screens.lobby import opening_screen
from bot.encounter.seats import FOES, PARTY
from bot.encounter.setup import Setup, afresh, build_snapshot
from bot.encounter.update import EncounterUpdate
from bot.fights.snapshots import EncounterSnapshot, Seat
from bot.fights.update import Purpose
from bot.ui.words import esc
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Promote
from poltroon.step import Step


async def start(caller: Caller, setup: Setup) -> None:
    await _open(caller, await build_snapshot(await Library.at(caller), setup), caller.user)


async def _open(caller: Caller, snapshot: EncounterSnapshot, gm: int) -> None:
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
        settings=replace(old.settings, practice=(await caller.campaign()).wounds_carry),
        seats={name: Seat(user) for name, user in players.items()},
        names={user: name for user, name in old.names.items() if user in (gm, *players.values())},
    )
    await _open(caller, snapshot, gm)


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
    update.require_gm()
    update.rebase()
    update.deed = wording.DID_BEGIN
    update.snapshot.round_step, update.settings.opening_range = update.step, update.state.range
    update.play(Step())
    view = seats.public_view(update.snapshot)
    update.play(Step())
    dice = dice_button(update.row.id, (update.step, update.step), (1, 1))
    update.fight.backlog.append(opening_screen(view, dice, update.fight.seed.commitment))
