"""Taking back the last step of an encounter, even its ending."""

from functools import partial

from bot import limits
from bot.core.errors import Refusal
from bot.encounter import gm, wording
from bot.encounter.runner import encounters
from bot.encounter.update import EncounterUpdate
from bot.fights import store
from bot.fights.snapshots import EncounterSnapshot
from bot.fights.update import Purpose
from bot.ui.screen import Screen
from bot.ui.words import mention
from storage import fights, saved_items


@encounters.handler(Purpose("undo", ended_too=True))
async def undo(update: EncounterUpdate) -> None:
    update.require_gm()
    caller, fight, snapshot = update.caller, update.fight, update.snapshot
    if not (checkpoint := await fights.last_checkpoint(caller.db, fight.row.id)):
        raise Refusal(
            wording.NOTHING_TO_UNDO.format(steps=limits.UNDO_STEPS, days=limits.UNDO_DAYS)
        )
    step, old = checkpoint[0], EncounterSnapshot.load(checkpoint[1], fight.rules)
    (undone,) = await store.entries(caller.db, fight, step, step)
    if fight.ended:
        await _reopen(update)
    update.undoes, update.state, update.heard = step, old.state, False
    snapshot.state, snapshot.events, snapshot.round_step = old.state, old.events, old.round_step
    snapshot.undos += 1
    if step < (snapshot.based_at or 0) or update.start:
        update.rebase()
    update.writes.append(partial(fights.drop_checkpoints, fight=fight.row.id, from_step=step))
    text = wording.UNDONE_WITH_DICE if undone.dice else wording.UNDONE
    notice = text.format(gm=mention(caller.user), label=undone.action, round=old.state.round)
    fight.backlog.append(Screen("Undone", (notice,), tone="warning"))
    if caller.control.args:
        update.reply = gm.panel(update)


async def _reopen(update: EncounterUpdate) -> None:
    await store.require_free(update.caller, "encounter")
    update.row.ended_at = None
    update.fight.reseed()  # the old seed has been revealed
    for wounds in update.snapshot.carried:
        swap = partial(saved_items.swap_wounds, item=wounds.character)
        update.writes.append(partial(swap, expected=wounds.after, wounds=wounds.before))
    update.snapshot.carried = []
