"""Opening a character from the party's page, and what can then be done for it."""

from bot.campaign import forms, resting
from bot.campaign.library import Library
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter.gm import edits
from bot.party import screens, wording
from bot.party.members import Member, member, members
from bot.ui.screen import note
from bot.ui.words import esc, parse_amount
from poltroon.dice import Formula, RandomDice
from poltroon.text.names import clean
from storage import campaigns, saved_items


async def show(caller: Caller) -> None:
    library = await Library.at(caller)
    is_gm, everyone = caller.may_change(library.campaign), await members(library)
    shown = [
        m for m in everyone if is_gm or m.saved.active or m.figure or m.saved.owner == caller.user
    ]
    await caller.show(screens.party_screen(shown, library.rules, caller.press.number(0), is_gm))


async def open_member(caller: Caller) -> None:
    library = await Library.at(caller)
    found, is_gm = (
        await member(library, int(caller.press.choice)),
        caller.may_change(library.campaign),
    )
    is_own = found.saved.owner == caller.user
    await caller.show(screens.member_screen(found, library.rules, is_gm, is_own))


async def _chosen(caller: Caller, owner_may: bool = False) -> tuple[Library, Member]:
    library = await Library.at(caller)
    found = await member(library, caller.control.subject)
    if not (owner_may and found.saved.owner == caller.user):
        caller.require_may_change(library.campaign)
    if found.elsewhere:
        raise Refusal(wording.ELSEWHERE.format(name=esc(found.now.name), channel=found.elsewhere))
    return library, found


async def ask(caller: Caller) -> None:
    """For the form that a button on a character needs."""
    what = caller.press.arg(0)
    library, found = await _chosen(caller, owner_may=what == "remedy")
    if what == "edit":
        await caller.responder.ask(
            forms.editing_form("party-edited", found.saved, False, library.rules)
        )
        return
    _require_it_matters(library, found)
    if what == "remedy":
        hurt = [
            m for m in await members(library) if m.now.wounds and not (m.now.is_dead or m.figure)
        ]
        remedies = screens.remedies_left(found.now, library.rules)
        if found.figure or not (hurt and remedies):
            raise Refusal(wording.USE_HEAL if found.figure else wording.NO_USE_FOR_IT)
        await caller.responder.ask(screens.remedy_form(caller.control, remedies, hurt))
    else:
        await caller.responder.ask(screens.amount_form(caller.control, what, found.now.name))


def _require_it_matters(library: Library, found: Member) -> None:
    if not (found.figure or library.campaign.wounds_carry):
        raise Refusal(wording.NOTHING_CARRIES)


async def edited(caller: Caller) -> None:
    _, found = await _chosen(caller)
    if (profile := await forms.submitted(caller, "character")) and found.figure:
        await edits.refit_figure(caller.as_command(), found.figure, profile)


async def change_wounds(caller: Caller) -> None:
    library, found = await _chosen(caller)
    heals, fields = caller.press.arg(0) == "heal", caller.press.fields
    amount, reason = (
        fields.get("amount") or ("99" if heals else ""),
        clean(fields.get("reason", "")),
    )
    _require_it_matters(library, found)
    if found.figure:
        await (edits.heal if heals else edits.wound)(
            caller.as_command(), found.figure, amount, reason
        )
        return
    total, now = _roll(parse_amount(amount)), found.now
    change = -min(total, now.wounds) if heals else min(total, now.life - now.wounds)
    async with caller.db.write() as tx:
        await saved_items.add_wounds(tx, found.saved.id, change)
    await caller.responder.post(screens.change_screen(now, change, reason, library.rules))


def _roll(amount: int | Formula) -> int:
    return (
        amount if isinstance(amount, int) else max(1, sum(amount.roll(RandomDice())) + amount.bonus)
    )


async def rest(caller: Caller) -> None:
    library, found = await _chosen(caller, owner_may=not (await caller.campaign()).gms_rest)
    is_gm = caller.may_change(library.campaign)
    if found.figure and is_gm:
        await edits.refit_figure(caller.as_command(), found.figure)
        await caller.show(note(wording.RESTED.format(name=esc(found.figure))))
    elif found.figure:
        raise Refusal(wording.STILL_FIGHTING)
    else:
        await resting.rest_these(caller, [found.saved], 99, raises_the_dead=is_gm)


async def use_remedy(caller: Caller) -> None:
    async with caller.services.lock(("remedy", caller.control.subject)):  # two taps spend two uses
        library, found = await _chosen(caller, owner_may=True)
        remedy = caller.press.fields.get("remedy", "")
        patient = await member(library, int(caller.press.fields.get("patient") or 0))
        if found.figure or patient.figure:
            raise Refusal(wording.USE_HEAL)
        is_of_use = patient.now.wounds and not (patient.now.is_dead or found.now.is_dead)
        if remedy not in screens.remedies_left(found.now, library.rules) or not is_of_use:
            raise Refusal(wording.NO_USE_FOR_IT)
        healed = min(_roll(library.rules.remedies[remedy].heals), patient.now.wounds)
        async with caller.db.write() as tx:
            await saved_items.add_wounds(tx, patient.saved.id, -healed)
            await saved_items.add_spent(tx, found.saved.id, {remedy: 1})
    reason = f"{found.now.name}'s {remedy}"
    await caller.responder.post(screens.change_screen(patient.now, -healed, reason, library.rules))


async def ask_for_choices(caller: Caller) -> None:
    await caller.responder.ask(
        screens.choices_form(caller.require_may_change(await caller.campaign()))
    )


async def set_choices(caller: Caller) -> None:
    campaign, chosen = (
        caller.require_may_change(await caller.campaign()),
        caller.press.fields.get("choices", "").split(),
    )
    async with caller.services.campaigns.changing() as tx:
        await campaigns.set_wounds_carry(tx, campaign.id, "wounds" in chosen or "uses" in chosen)
        await campaigns.set_choices(
            tx, campaign.id, "uses" in chosen, "rest" in chosen, "edits" in chosen
        )
    await caller.tell(screens.describe_choices(await caller.campaign()))
