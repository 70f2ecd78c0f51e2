"""Taking back the last thing done to an encounter, even its ending."""

from functools import partial

from bot import limits
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.board.history import surviving
from bot.encounter.gm.screens.undo import undone_screen
from bot.encounter.runner import encounters
from bot.encounter.state import custody
from bot.encounter.state.update import EncounterUpdate
from bot.fights import store
from bot.fights.snapshots import EncounterSnapshot
from bot.fights.update import Purpose
from poltroon.aacs import orders as o
from poltroon.errors import IllegalOrder
from poltroon.records.games import ENCOUNTER
from poltroon.records.record import Entry
from poltroon.swordplay.duel import Pick
from storage import fights


@encounters.handler(Purpose("undo", ended_too=True))
async def undo(update: EncounterUpdate) -> None:
    caller, fight, last = update.caller, update.fight, update.snapshot.last_change
    # A GM who has just given up the seat can take it back.
    if not (last and last.gm == caller.user):
        update.require_gm()
    if not (checkpoint := await fights.last_checkpoint(caller.db, fight.row.id)):
        raise Refusal(
            wording.NOTHING_TO_UNDO.format(steps=limits.UNDO_STEPS, days=limits.UNDO_DAYS)
        )
    step, old = checkpoint[0], EncounterSnapshot.load(checkpoint[1], fight.rules)
    if caller.press.number(1) not in (0, step):
        raise Refusal(wording.UNDO_OVERTAKEN)
    undone, *since = await store.entries(caller.db, fight, step)
    if fight.ended and old.state.phase != "over":
        await store.require_free(caller, "encounter")
        update.row.ended_at = None
        fight.reseed()  # the old seed has been revealed
    await custody.take_back(update, update.snapshot.carried[len(old.carried) :])
    is_same_round = old.state.round == update.state.round
    if not is_same_round or (
        update.state.phase == "over" and old.last_round != update.snapshot.last_round
    ):
        update.snapshot.last_round = None  # the one before has been posted by itself
    _restore(update, old)
    update.undoes = step
    if step < (update.snapshot.based_at or 0) or update.start:
        update.rebase()
    for given in ENCOUNTER.inputs.validate_python(undone.moves):
        if isinstance(given, o.Speak):  # said with the order that closed the round
            update.play(given)
    for side in (0, 1) if update.state.duel else ():
        update.play(Pick(side))  # the table has seen it
    dropped = _file_again(update, surviving(since, step + 1), is_same_round)
    update.writes.append(partial(fights.drop_checkpoints, fight=fight.row.id, from_step=step))
    what = last.what if last and not last.is_secret else ""
    fight.backlog.append(undone_screen(caller.name, what, old.state, bool(undone.dice), dropped))


def _restore(update: EncounterUpdate, old: EncounterSnapshot) -> None:
    """Players' own arrangements stay: being away, standing orders and requests to join."""
    snapshot, last = update.snapshot, update.snapshot.last_change
    # Without a last change the checkpoint is release 1.0.0's, which kept none for these.
    if last:
        for name, seat in old.seats.items():
            if name in snapshot.seats and snapshot.seats[name].user == seat.user:
                old.seats[name] = snapshot.seats[name]
        rejoined = set(snapshot.characters.values()) - set(old.characters.values())
        snapshot.settled |= {id_: n for id_, n in old.settled.items() if id_ in rejoined}
        snapshot.seats, snapshot.characters = old.seats, old.characters
        snapshot.vacated, snapshot.about, snapshot.sources = old.vacated, old.about, old.sources
        snapshot.title, snapshot.parley, snapshot.parleyed_in = (
            old.title,
            old.parley,
            old.parleyed_in,
        )
        snapshot.threats, snapshot.are_foes_picked = old.threats, old.are_foes_picked
        snapshot.retreating = old.retreating
        snapshot.challenge, snapshot.challenged = old.challenge, old.challenged
        snapshot.settings = update.settings = old.settings
        update.row.owner_id = last.gm or update.row.owner_id
    snapshot.state = update.state = old.state
    snapshot.events, snapshot.round_step = old.events, old.round_step
    snapshot.carried, snapshot.last_change = old.carried, old.last_change
    snapshot.undos, update.heard = snapshot.undos + 1, False


def _file_again(update: EncounterUpdate, since: list[Entry], is_same_round: bool) -> list[o.Order]:
    """The orders given since the undone step. Returns those that can no longer stand."""
    latest: dict[object, o.Order] = {}
    for given in ENCOUNTER.inputs.validate_python([m for entry in since for m in entry.moves]):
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
