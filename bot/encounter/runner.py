"""What follows each change to an encounter: the bot's moves, a checkpoint, and the timer."""

from functools import partial

from bot import limits
from bot.encounter import boards, seats
from bot.encounter.pacing import SILENT_ROUNDS, Pacer
from bot.encounter.screens.board import waiting_for
from bot.encounter.seats import EncounterFight
from bot.encounter.update import EncounterUpdate
from bot.fights.runner import FightRunner
from bot.fights.snapshots import CarriedWounds, EncounterSnapshot
from bot.ui.screen import Screen
from storage import fights, saved_items


class EncounterRunner(FightRunner[EncounterSnapshot, EncounterUpdate]):
    def board(self, fight: EncounterFight) -> Screen:
        return boards.board(fight)

    def waiting_line(self, fight: EncounterFight) -> str:
        return waiting_for(boards.tasks(fight, seats.awaited(fight)))

    async def expire(self, update: EncounterUpdate) -> None:
        update.row.due_at = None
        update.fill = "round" if update.settings.slow else "wait"

    async def play_on(self, update: EncounterUpdate) -> None:
        snapshot, state = update.snapshot, update.state
        snapshot.heard = update.heard
        if update.caller.interaction:
            snapshot.silent_rounds = 0
        if not state.round:
            snapshot.events.clear()
        elif update.undoes is None and not update.fight.ended:
            Pacer(update).run()
        if update.had_begun and update.events:
            _add_checkpoint(update)
        if state.phase == "over" and not update.fight.ended:
            update.close()
            await _carry_wounds(update)
        _set_timer(update)


def _add_checkpoint(update: EncounterUpdate) -> None:
    assert update.fight.stored
    checkpoint = update.row.id, update.step, update.fight.stored.snapshot
    update.writes.append(lambda tx: fights.add_checkpoint(tx, *checkpoint, limits.UNDO_STEPS))


async def _carry_wounds(update: EncounterUpdate) -> None:
    for name, character in update.snapshot.characters.items():
        before = await saved_items.wounds_of(update.caller.db, character)
        if before is not None and name in update.state.named:
            after = update.state.named[name].wounds
            update.snapshot.carried.append(CarriedWounds(character, before, after))
            swap = partial(saved_items.swap_wounds, item=character, expected=before, wounds=after)
            update.writes.append(swap)


def _set_timer(update: EncounterUpdate) -> None:
    snapshot, timer = update.snapshot, update.settings.timer
    asks_anew, rulings = update.wait != update.wait_before, seats.rulings(snapshot)
    update.must_be_seen |= bool(asks_anew or update.events or rulings)
    paused = snapshot.silent_rounds >= SILENT_ROUNDS or rulings
    if paused or not (timer and seats.awaited(update.fight)):
        update.row.due_at = None
    elif asks_anew or update.row.due_at is None:
        update.row.due_at = update.now + timer


encounters = EncounterRunner(EncounterSnapshot, EncounterUpdate)
