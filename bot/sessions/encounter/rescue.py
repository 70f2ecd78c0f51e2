"""Getting an encounter back: from a mistake, or from a channel that is gone."""

from functools import partial

from bot import limits
from bot.sessions.caller import Caller, Press
from bot.sessions.encounter.host import Encounters
from bot.sessions.fight import Action, load_table
from bot.tables import EncounterTable
from bot.text.refusals import Refusal
from bot.text.screen import Control, Screen
from bot.text.words import mention
from storage import fights, shelves


class Rescue:
    def __init__(self, host: Encounters) -> None:
        self.host = host

    async def undo(self, caller: Caller, control: Control | None = None) -> None:
        async with self.host.sit_as_gm(caller, "undo", control, ended_too=True) as sitting:
            action, fight, table = sitting.action, sitting.fight, sitting.table
            checkpoint = await fights.last_checkpoint(self.host.db, fight.row.id)
            if checkpoint is None:
                raise Refusal(
                    f"There is nothing to undo. Undo reaches {limits.UNDO_STEPS} steps back, and"
                    f" lasts {limits.UNDO_DAYS} days past an ending."
                )
            action.undoes, snapshot = checkpoint
            (undone,) = await self.host.entries(fight, action.undoes, action.undoes)
            if fight.ended:
                await self._reopen(action)
            old = load_table(EncounterTable, snapshot, fight.rules)
            table.state, table.events, table.round_step = old.state, old.events, old.round_step
            table.heard, table.undos = False, table.undos + 1
            if action.undoes < (table.based_at or 0) or action.start:
                action.rebase()
            action.effects.append(
                partial(fights.drop_checkpoints, fight=fight.row.id, from_step=action.undoes)
            )
            reroll = " Its dice are spent; new ones will be rolled." * bool(undone.dice)
            notice = (
                f"{mention(caller.user)} undid a step ({undone.action}), back to round"
                f" {old.state.round}.{reroll}"
            )
            fight.backlog.append(Screen("Undone", (notice,), tone="warning"))
            if control and control.args:
                action.reply = self.host.gm_panel(fight)

    async def _reopen(self, action: Action[EncounterTable]) -> None:
        await self.host.require_free(action.fight.row.channel_id)
        action.fight.row.ended_at = None
        action.fight.reseed()  # the old seed has been revealed
        for wounds in action.table.carried:
            action.effects.append(
                partial(
                    shelves.swap_wounds,
                    item=wounds.character,
                    expected=wounds.after,
                    wounds=wounds.before,
                )
            )
        action.table.carried = []

    async def press_undo(self, caller: Caller, press: Press) -> None:
        await self.undo(caller, press.control)

    async def bring(self, caller: Caller, typed: str | None) -> None:
        """Move one of the caller's encounters here, from a channel that is gone or closed."""
        host = self.host
        refs = await fights.run_by(host.db, caller.guild, caller.user)
        refs = [ref for ref in refs if ref.kind == host.kind and typed in (None, str(ref.id))]
        if len(refs) != 1:
            raise Refusal("Choose one of your own encounters from the list under `fight:`.")
        # Checked before the locks too: a fight that is already here would take one lock twice.
        await host.require_free(caller.channel)
        low, high = sorted((caller.channel, refs[0].channel_id))
        async with host.lock(low), host.lock(high):
            await host.require_free(caller.channel)
            found = await fights.by_id(host.db, refs[0].id)
            if not found or found.channel_id != refs[0].channel_id:
                raise Refusal("That encounter has just moved. Try again.")
            fight = await host.revive(found)
            fight.row.channel_id, fight.row.message_id = caller.channel, None
            await host.commit(Action(fight, caller, "bring", host.services.clock()))
