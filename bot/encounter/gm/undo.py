"""Taking back the last thing done to an encounter, even its ending."""

import asyncio
from functools import partial

from bot import limits
from bot.core.errors import Refusal
from bot.encounter.gm import wording
from bot.encounter.gm.screens.undo import undone_screen
from bot.encounter.runner import encounters
from bot.encounter.state.log import Played, surviving
from bot.encounter.state.snapshot import EncounterSnapshot
from bot.encounter.state.update import EncounterUpdate
from bot.fights import store
from poltroon.aacs import orders as o
from poltroon.aacs.size import MOST_DICE, is_spent
from poltroon.errors import IllegalOrder
from poltroon.sides import SIDES
from poltroon.swordplay.duel import Pick
from storage import fights


def _may_undo(update: EncounterUpdate) -> None:
    """A GM, or whoever has just given up the GM's seat."""
    last = update.position.last_change
    if not (last and last.former_gm == update.caller.user):
        update.require_gm()


@encounters.handler("undo", who=_may_undo, kind="undo", ended_too=True)
async def undo(update: EncounterUpdate) -> None:
    caller, fight = update.caller, update.fight
    checkpoint = await fights.last_checkpoint(caller.db, fight.row.id)
    if not checkpoint:
        raise Refusal(
            wording.NOTHING_TO_UNDO.format(steps=limits.UNDO_STEPS, days=limits.UNDO_DAYS)
        )
    if is_spent(update.row.drawn, update.logged):
        raise Refusal(wording.TOO_LARGE_TO_UNDO.format(dice=MOST_DICE))
    step, stored = checkpoint
    if caller.press.number(1) not in (0, step):
        raise Refusal(wording.UNDO_OVERTAKEN)
    old = EncounterSnapshot.load(stored, fight.rules)
    what = update.public.last_change
    is_same_round = old.state.round == update.state.round
    if fight.ended and old.state.phase != "over":
        await store.require_free(caller, "encounter")
        update.row.ended_at = None
        fight.reseed()  # the old seed has been revealed
    if not is_same_round or old.table.last_round != update.table.last_round:
        update.table.last_round = None  # the one before has been posted by itself

    await update.custodian.reverse(step)
    old.position.gm = old.position.gm or update.gm  # one who asked to be forgotten cannot return
    update.table.undos += 1
    update.go_back_to(old.position)
    update.undoes = step
    update.writes.append(partial(fights.drop_checkpoints, fight=fight.row.id, from_step=step))
    if step < (update.snapshot.based_at or 0) or update.start:
        update.rebase()

    log = await store.log(caller.db, fight, step)
    undone, *since = await asyncio.to_thread(lambda: [Played.model_validate_json(e) for e in log])
    for given in undone.moves:
        if isinstance(given, o.Speak):  # it was said with the order that closed the round
            update.play(given)
    if update.state.duel:
        for side in SIDES:
            update.play(Pick(side))  # the table has seen what was picked
    dropped = _file_again(update, surviving(since, step + 1), is_same_round)
    fight.backlog.append(
        undone_screen(update.public, caller.name, what, bool(undone.dice), dropped)
    )


def _file_again(update: EncounterUpdate, since: list[Played], is_same_round: bool) -> list[o.Order]:
    """Play the orders given since the undone step. Returns those that can no longer stand."""
    latest: dict[object, o.Order] = {}
    for given in (move for entry in since for move in entry.moves):
        if isinstance(given, o.Order):
            key = given.type, given.side if isinstance(given, o.SideOrder) else given.figure
            latest.pop(key, None)
            latest[key] = given
    dropped: list[o.Order] = []
    for order in latest.values():
        try:
            if is_same_round or isinstance(order, o.Protect):
                update.play(order)
            else:
                dropped.append(order)
        except IllegalOrder:
            dropped.append(order)
    return dropped
