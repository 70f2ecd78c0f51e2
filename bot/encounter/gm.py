"""The GM's tools. Each shows on the board and in the record."""

from typing import Literal

from bot.campaign.library import Library
from bot.core.caller import Caller
from bot.core.errors import Refusal, handing_back
from bot.encounter import seats, wording
from bot.encounter.authority import Authority, look
from bot.encounter.lobby import take_seat
from bot.encounter.orders import short_text
from bot.encounter.runner import encounters
from bot.encounter.screens.panels import describe_settings, gm_screen, writing_form
from bot.encounter.seats import FOES
from bot.encounter.setup import SettingChanges, enlistments, named_groups
from bot.encounter.update import EncounterUpdate, Fill
from bot.fights.runner import require_current
from bot.fights.update import Purpose
from bot.ui.screen import Screen
from bot.ui.words import band, esc, mention, roll_call
from poltroon.aacs import orders as o
from poltroon.aacs.view import view
from poltroon.errors import IllegalOrder
from poltroon.names import checked_name


def panel(seen: Authority) -> Screen:
    seen.require_gm()
    return gm_screen(view(seen.state), seen.fight.control, seen.snapshot.settings)


async def open_panel(caller: Caller) -> None:
    await caller.show(panel(await look(caller, ended_too=True)))


@encounters.handler(Purpose("resolve round"))
async def resolve_round(update: EncounterUpdate) -> None:
    # A round that is waiting for nobody can be sent on by any player.
    if seats.awaited(update.fight) or update.settings.hold or not update.own:
        update.require_gm()
    _resolve(update, "round")


@encounters.handler(Purpose("resolve fight"))
async def resolve_fight(update: EncounterUpdate) -> None:
    update.require_gm()
    _resolve(update, "fight")


def _resolve(update: EncounterUpdate, fill: Fill) -> None:
    if not update.state.round:
        raise IllegalOrder("not_begun")
    update.fill = fill
    if update.caller.control:
        update.confirm(wording.RESOLVED)


@encounters.handler(Purpose("end"))
async def end(update: EncounterUpdate) -> None:
    if not update.caller.manages_channel:
        update.require_gm()
    update.play(o.CallOff())
    update.confirm(wording.ENDED if update.state.round else wording.ENDED_UNFOUGHT)


@encounters.handler(Purpose("gm range", edit=True))
async def set_range(update: EncounterUpdate, number: int) -> None:
    update.require_gm()
    update.play(o.SetRange(number))
    update.confirm(wording.RANGE_SET.format(range=band(update.state.range)))


@encounters.handler(Purpose("gm wound", edit=True))
async def wound(update: EncounterUpdate, typed: str, amount: int) -> None:
    _change_wounds(update, typed, amount)


@encounters.handler(Purpose("gm heal", edit=True))
async def heal(update: EncounterUpdate, typed: str, amount: int) -> None:
    _change_wounds(update, typed, -amount)


def _change_wounds(update: EncounterUpdate, typed: str, amount: int) -> None:
    update.require_gm()
    figure = update.any_figure(typed)
    update.play(o.Wound(figure.name, amount))
    name, wounds = esc(figure.name), figure.wounds
    update.confirm(wording.WOUNDED.format(figure=name, wounds=wounds, status=figure.status))


@encounters.handler(Purpose("gm modifier", edit=True))
async def grant(update: EncounterUpdate, typed: str, name: str, value: int, rounds: int) -> None:
    update.require_gm()
    figure = update.any_figure(typed)
    update.play(o.Grant(figure.name, checked_name(name), value, rounds))
    update.confirm(wording.GRANTED.format(figure=esc(figure.name)))


@encounters.handler(Purpose("gm reinforce", edit=True))
async def reinforce(update: EncounterUpdate, typed: str, side: str | None) -> None:
    update.require_gm()
    groups = await named_groups(await Library.at(update.caller), typed)
    arrivals = enlistments(update.state, update.any_side(side) if side else FOES, groups)
    for arrival in arrivals:
        update.play(arrival)
        update.snapshot.seats.pop(arrival.sheet.name, None)
        update.snapshot.characters.pop(arrival.sheet.name, None)
    update.confirm(wording.REINFORCED.format(figures=roll_call([a.sheet.name for a in arrivals])))


@encounters.handler(Purpose("gm remove", edit=True))
async def remove(update: EncounterUpdate, typed: str) -> None:
    update.require_gm()
    name = update.any_figure(typed).name
    update.play(o.Remove(name))
    update.confirm(wording.REMOVED.format(figure=esc(name)))


@encounters.handler(Purpose("gm hand", edit=True))
async def hand(update: EncounterUpdate, typed: str, user: int | None) -> None:
    """A player may also hand over their own figure."""
    figure = update.any_figure(typed)
    if figure not in update.own:
        update.require_gm()
    if user is None:
        update.snapshot.seats.pop(figure.name, None)
        notice = wording.HANDED_TO_THE_BOT.format(figure=esc(figure.name))
    else:
        take_seat(update, figure.name, user)
        notice = wording.HANDED.format(figure=esc(figure.name), player=mention(user))
    update.fight.backlog.append(Screen(lines=(notice,)))


@encounters.handler(Purpose("gm seat", edit=True))
async def hand_seat(update: EncounterUpdate, user: int) -> None:
    update.require_gm()
    update.row.owner_id = user
    update.people.add(user)
    update.fight.backlog.append(Screen(lines=(wording.NEW_GM.format(gm=mention(user)),)))


@encounters.handler(Purpose("gm lead", edit=True))
async def lead(
    update: EncounterUpdate, side: str | None, by: Literal["gm", "bot"] | None, direct: o.Direct
) -> None:
    update.require_gm()
    direct.side = number = update.any_side(side) if side else FOES
    update.play(direct)
    if direct.temper:
        update.settings.temper_chosen.add(number)
    if by == "gm" or not (by or direct.temper or direct.doctrine):
        update.settings.led_by_gm.add(number)
    elif by == "bot":
        update.settings.led_by_gm.discard(number)
    led = update.state.sides[number]
    text = wording.GM_LEADS if number in update.settings.led_by_gm else wording.BOT_LEADS
    update.confirm(text.format(side=esc(led.name), temper=led.temper, doctrine=led.doctrine))


@encounters.handler(Purpose("settings", ended_too=True))
async def change_settings(update: EncounterUpdate, changes: SettingChanges) -> None:
    # Once it is over, all that can change is whether its record is hidden.
    require_current(update.caller, update.fight, ended_too=changes.hidden is not None)
    update.require_gm()
    changes.apply_to(update.settings)
    update.confirm(describe_settings(update.settings))


async def press_switch(caller: Caller) -> None:
    value, is_hold = bool(caller.press.number(1)), caller.press.arg(0) == "hold"
    changes = SettingChanges(hold=value) if is_hold else SettingChanges(hidden=value)
    await change_settings(caller, changes)


@encounters.handler(Purpose("ruling"))
async def rule(update: EncounterUpdate, text: str, typed: str | None = None) -> None:
    update.require_gm()
    if update.caller.control:
        name = seats.untoken(update.caller.press.arg(0), update.state.named)
    else:
        name = update.any_figure(typed).name if typed else _first_ruling(update)
    update.play(o.Rule(name, short_text(text)))
    update.confirm(wording.IN_THE_REPORT)


async def typed_ruling(caller: Caller, text: str, typed: str | None) -> None:
    with handing_back(text):
        await rule(caller, text, typed)


async def open_ruling(caller: Caller) -> None:
    seen = await look(caller)
    seen.require_gm()
    name = _first_ruling(seen)
    control = caller.control.to("ruled", seats.token(name))
    await caller.responder.ask(writing_form(control, "ruling", name))


def _first_ruling(seen: Authority) -> str:
    for name, _ in seats.rulings(seen.snapshot):
        return name
    raise Refusal(wording.NO_RULING)
