"""Healing the wounds that characters carry between fights."""

from dataclasses import replace

from bot.campaign import screens, wording
from bot.campaign.library import Saved
from bot.campaign.rosters import by_name, find_saved
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.ui.words import esc
from poltroon.text.names import fold
from storage import fights, saved_items


async def _wounded(caller: Caller) -> list[Saved]:
    """Everyone's wounded characters."""
    return [
        Saved.of(item)
        for item in await saved_items.wounded(caller.db, (await caller.campaign()).id)
    ]


async def restable(caller: Caller) -> list[str]:
    """One's own characters; for a GM, anyone's wounded too."""
    others = await _wounded(caller) if caller.may_change(await caller.campaign()) else []
    return list(
        dict.fromkeys([*await by_name(caller, "character"), *(s.profile.name for s in others)])
    )


async def rest(caller: Caller, typed: str | None, amount: int, everyone: bool) -> None:
    """Only a GM raises the dead, and only by name."""
    campaign = await caller.campaign()
    is_gm = caller.may_change(campaign)
    if campaign.gms_rest:
        caller.require_may_change(campaign)
    if everyone:
        caller.require_may_change(campaign)
        resting = await _wounded(caller)
    else:
        others = await _wounded(caller) if is_gm and typed else []
        named = [saved for saved in others if fold(saved.profile.name) == fold(typed or "")]
        resting = named[:1] or [await find_saved(caller, "character", typed)]
    await rest_these(
        caller, resting, amount, raises_the_dead=is_gm and not everyone, everyone=everyone
    )


async def rest_these(
    caller: Caller, resting: list[Saved], amount: int, raises_the_dead: bool, everyone: bool = False
) -> None:
    """A rest also gives back spent uses."""
    dead = [saved for saved in resting if saved.profile.is_dead and not raises_the_dead]
    if dead and not everyone:
        raise Refusal(wording.DEAD.format(name=esc(dead[0].profile.name)))
    hurt = [
        saved
        for saved in resting
        if (saved.profile.wounds or saved.profile.spent) and saved not in dead
    ]
    if not (hurt or dead):
        is_fighting = await fights.is_busy(caller.db, caller.channel, "encounter")
        carries = (await caller.campaign()).wounds_carry
        raise Refusal(
            wording.REST_LATER
            if is_fighting
            else wording.NOTHING_TO_MEND
            if carries
            else wording.NO_WOUNDS
        )
    async with caller.db.write() as tx:
        for saved in hurt:
            await saved_items.add_wounds(tx, saved.id, -amount)
            await saved_items.add_spent(
                tx, saved.id, {item: -n for item, n in saved.profile.spent.items()}
            )
    screen = screens.rest_screen([s.profile for s in hurt], [s.profile for s in dead], amount)
    is_fighting = await fights.is_busy(caller.db, caller.channel, "encounter")
    await caller.responder.post(
        replace(screen, footer=wording.AFTER_THE_FIGHT if is_fighting else "")
    )
