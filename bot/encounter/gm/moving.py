"""Bringing an encounter out of a channel that is gone or closed."""

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter.gm import wording
from bot.encounter.runner import encounters
from bot.encounter.state.update import EncounterUpdate
from bot.fights import store
from bot.fights.locks import lock
from bot.fights.update import Purpose
from storage import fights


async def bring(caller: Caller, typed: str | None) -> None:
    kind, refs = encounters.kind, await fights.run_by(caller.db, caller.guild, caller.user)
    refs = [ref for ref in refs if ref.kind == kind and typed in (None, str(ref.id))]
    if len(refs) != 1:
        raise Refusal(wording.WHICH_FIGHT)
    # Checked before the locks too: a fight that is already here would take one lock twice.
    await store.require_free(caller, kind)
    low, high = sorted((caller.channel, refs[0].channel_id))
    async with lock(caller.services, kind, low), lock(caller.services, kind, high):
        await store.require_free(caller, kind)
        fight = await store.by_id(caller.services, refs[0].id)
        if not fight or fight.row.channel_id != refs[0].channel_id:
            raise Refusal(wording.JUST_MOVED)
        fight.row.channel_id, fight.row.message_id = caller.channel, None
        update = EncounterUpdate(fight, caller, Purpose("bring"), is_gm=True)
        await store.commit(update)
        await encounters.show(update)
