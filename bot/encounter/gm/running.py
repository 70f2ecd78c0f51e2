"""The GM's hand on the fight as a whole: resolving it, ending it, and choosing how it is played."""

from typing import Literal

from bot.core.caller import Caller, Person
from bot.core.errors import Refusal
from bot.encounter.gm import wording
from bot.encounter.gm.screens.panel import describe_settings, gm_screen
from bot.encounter.lobby.setup import SettingChanges
from bot.encounter.runner import encounters
from bot.encounter.state import rights
from bot.encounter.state.authority import Authority, look
from bot.encounter.state.update import EncounterUpdate, Fill
from bot.fights.runner import require_current
from bot.ui.words import esc, mention
from poltroon.aacs import orders as o
from poltroon.errors import IllegalOrder
from poltroon.sides import FOES, Side

LedBy = Literal["gm", "bot"]


async def open_panel(caller: Caller) -> None:
    await caller.show(gm_screen(await look(caller, rights.gm, ended_too=True)))


def _may_send_it_on(asker: Authority) -> None:
    """A GM, or any player if the round is waiting for nobody."""
    if asker.questions or asker.settings.hold or not asker.own:
        asker.require_gm()


@encounters.handler("resolve round", who=_may_send_it_on)
async def resolve_round(update: EncounterUpdate) -> None:
    _resolve(update, "round")


@encounters.handler("resolve fight", who=rights.gm, undo_as=wording.DID_RESOLVE)
async def resolve_fight(update: EncounterUpdate) -> None:
    _resolve(update, "fight")


def _resolve(update: EncounterUpdate, fill: Fill) -> None:
    if not update.state.round:
        raise IllegalOrder("not_begun")
    update.fill = fill
    update.position.parley = None
    update.position.challenge = None
    if update.caller.control:
        update.confirm(wording.RESOLVED)


def _may_end(asker: Authority) -> None:
    if not (asker.is_gm or asker.caller.may_end_fights):
        raise Refusal(wording.NOT_YOURS_TO_END.format(gm=mention(asker.gm)))


@encounters.handler("end", who=_may_end, undo_as=wording.DID_END)
async def end(update: EncounterUpdate) -> None:
    update.people.add(update.caller.user)
    update.play(o.CallOff())
    update.confirm(wording.ENDED if update.is_gm else wording.ENDED_FOR_THE_GM)


@encounters.handler("award", who=rights.gm, undo_as=wording.DID_END)
async def award(update: EncounterUpdate, typed: str) -> None:
    update.play(o.Award(update.any_side(typed)))
    update.confirm(wording.ENDED)


@encounters.handler("gm seat", who=rights.gm, kind="edit", undo_as=wording.DID_SEAT)
async def hand_seat(update: EncounterUpdate, to: Person) -> None:
    update.position.gm = to.user
    update.introduce(*to)
    update.announce(wording.NEW_GM.format(gm=mention(to.user)))


async def lead(
    caller: Caller,
    typed_side: str | None,
    by: LedBy | None,
    temper: o.Temper | None,
    doctrine: o.DoctrineName | None,
) -> None:
    """With nothing to change, it says who leads."""
    if by or temper or doctrine:
        await _direct(caller, typed_side, by, temper, doctrine)
    else:
        seen = await look(caller, rights.gm)
        await caller.tell(_who_leads(seen, seen.any_side(typed_side or "foes")))


@encounters.handler("gm lead", who=rights.gm, kind="edit", undo_as=wording.DID_LEAD)
async def _direct(
    update: EncounterUpdate,
    typed_side: str | None,
    by: LedBy | None,
    temper: o.Temper | None,
    doctrine: o.DoctrineName | None,
) -> None:
    side, settings = update.any_side(typed_side or "foes"), update.settings
    update.play(o.Direct(side, temper, doctrine))
    if doctrine and side == FOES:
        settings.is_doctrine_chosen = True
    if temper:
        settings.temper_chosen.add(side)
        update.play(o.Embolden(side, False))
    if by == "gm":
        settings.led_by_gm.add(side)
    elif by == "bot":
        settings.led_by_gm.discard(side)
    update.confirm(_who_leads(update, side))


def _who_leads(seen: Authority, side: Side) -> str:
    force = seen.model.sides[side]
    text = wording.GM_LEADS if side in seen.settings.led_by_gm else wording.BOT_LEADS
    return text.format(side=esc(force.name), temper=force.temper_now, doctrine=force.doctrine)


@encounters.handler("settings", who=rights.gm, undo_as=wording.DID_SETTINGS, ended_too=True)
async def change_settings(update: EncounterUpdate, changes: SettingChanges) -> None:
    # Once it is over, all that can change is whether its record is hidden.
    require_current(update.caller, update.fight, ended_too=changes.hidden is not None)
    if changes.hidden and not update.settings.hidden:
        update.undo_as = wording.DID_HIDE
    changes.apply_to(update.settings)
    update.confirm(describe_settings(update.settings))


async def press_switch(caller: Caller) -> None:
    switch, value = caller.press.arg(0), bool(caller.press.number(1))
    changes = {"hold": SettingChanges(hold=value), "closed": SettingChanges(closed=value)}
    await change_settings(caller, changes.get(switch, SettingChanges(hidden=value)))
