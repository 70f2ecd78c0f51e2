"""The GM's tools. Each shows on the board and in the record."""

from collections.abc import Callable
from typing import Literal

from bot.campaign.library import Library
from bot.core.caller import Caller, Person
from bot.core.errors import Refusal, handing_back
from bot.encounter import seats, wording, wounds
from bot.encounter.authority import Authority, look
from bot.encounter.joining import take_seat, vacate
from bot.encounter.orders import short_text
from bot.encounter.runner import encounters
from bot.encounter.screens.gm import describe_settings, gm_screen
from bot.encounter.screens.panels import writing_form
from bot.encounter.seats import FOES
from bot.encounter.setup import SettingChanges, bring_in, named_groups
from bot.encounter.update import EncounterUpdate, Fill
from bot.fights.runner import require_current
from bot.fights.update import Purpose
from bot.ui.abilities import describe_effect
from bot.ui.screen import Screen, note
from bot.ui.words import band, esc, mention, plain, roll_call
from poltroon.aacs import orders as o
from poltroon.aacs.sheet import equipment
from poltroon.aacs.view import view
from poltroon.errors import IllegalOrder
from poltroon.groups import find_figures
from poltroon.names import checked_name, find_exactly


def panel(seen: Authority) -> Screen:
    seen.require_gm()
    return gm_screen(seen.fight, view(seen.state))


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
    update.deed = wording.DID_RESOLVE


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
    update.deed = wording.DID_END
    update.confirm(wording.ENDED)


@encounters.handler(Purpose("gm range", edit=True))
async def set_range(update: EncounterUpdate, number: int) -> None:
    update.require_gm()
    update.play(o.SetRange(number))
    update.deed = wording.DID_RANGE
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
    update.deed = (wording.DID_WOUND if amount > 0 else wording.DID_HEAL).format(figure=figure.name)
    name, taken = esc(figure.name), figure.wounds
    update.confirm(wording.WOUNDED.format(figure=name, wounds=taken, status=figure.status))


@encounters.handler(Purpose("gm modifier", edit=True))
async def grant(update: EncounterUpdate, typed: str, name: str, value: int, rounds: int) -> None:
    update.require_gm()
    figure = update.any_figure(typed)
    update.play(o.Grant(figure.name, checked_name(name), value, rounds))
    update.deed = wording.DID_GRANT.format(figure=figure.name)
    update.confirm(wording.GRANTED.format(figure=esc(figure.name)))


@encounters.handler(Purpose("gm condition", edit=True))
async def afflict(update: EncounterUpdate, typed: str, typed_effect: str, lift: bool) -> None:
    update.require_gm()
    effect = equipment(update.state.rules, "effects", typed_effect)
    changed, spared = _for_each(update, typed, lambda name: o.Afflict(name, effect, lift))
    update.deed = wording.DID_AFFLICT.format(figures=plain(roll_call(changed)))
    described = describe_effect(update.state.rules.effects[effect])
    text = wording.LIFTED if lift else wording.AFFLICTED
    told = text.format(figures=roll_call(changed), effect=esc(effect), described=described)
    update.confirm(f"{told} {wording.SPARED.format(figures=roll_call(spared))}" if spared else told)


def _for_each(
    update: EncounterUpdate, typed: str, change: Callable[[str], o.Edit]
) -> tuple[list[str], list[str]]:
    """Returns those who were changed, and those who could not be. If none could, it is refused."""
    changed, refusals = [], dict[str, IllegalOrder]()
    for figure in find_figures(update.state, typed):
        try:
            update.play(change(figure.name))
            changed.append(figure.name)
        except IllegalOrder as refusal:
            refusals[figure.name] = refusal
    if not changed:
        raise next(iter(refusals.values()))
    return changed, list(refusals)


@encounters.handler(Purpose("gm reinforce", edit=True))
async def reinforce(update: EncounterUpdate, typed: str, side: str | None) -> None:
    update.require_gm()
    groups = await named_groups(await Library.at(update.caller), typed)
    names = bring_in(update.snapshot, update.any_side(side) if side else FOES, groups, update.play)
    update.deed = wording.DID_REINFORCE
    for name in names:
        for links in (update.snapshot.seats, update.snapshot.characters, update.snapshot.vacated):
            links.pop(name, None)
    update.confirm(wording.REINFORCED.format(figures=roll_call(names)))


@encounters.handler(Purpose("gm remove", edit=True))
async def remove(update: EncounterUpdate, typed: str) -> None:
    update.require_gm()
    name = find_exactly("figure called", typed, update.state.named)
    await wounds.carry_out(update, [name])
    vacate(update, name)
    update.snapshot.characters.pop(name, None)
    update.play(o.Remove(name))
    update.deed = wording.DID_REMOVE.format(figure=name)
    update.confirm(wording.REMOVED.format(figure=esc(name)))


@encounters.handler(Purpose("gm hand", edit=True))
async def hand(update: EncounterUpdate, typed: str, to: Person | None) -> None:
    """A player may also hand over their own figure."""
    figure = update.any_figure(typed)
    if figure not in update.own:
        update.require_gm()
    if to and update.settings.closed and not (update.is_gm or to.user in update.snapshot.people()):
        raise Refusal(wording.TABLE_CLOSED)
    if seats.players(update.snapshot).get(figure.name) == (to and to.user):
        raise Refusal(wording.ALREADY_THEIRS.format(figure=esc(figure.name)))
    vacate(update, figure.name)
    update.deed = wording.DID_HAND.format(figure=figure.name)
    if to is None:
        notice = wording.HANDED_TO_THE_BOT.format(figure=esc(figure.name))
    else:
        take_seat(update, figure.name, to)
        notice = wording.HANDED.format(figure=esc(figure.name), player=mention(to.user))
    update.fight.backlog.append(note(notice))


@encounters.handler(Purpose("gm seat", edit=True))
async def hand_seat(update: EncounterUpdate, to: Person) -> None:
    update.require_gm()
    update.row.owner_id, update.deed = to.user, wording.DID_SEAT
    update.introduce(*to)
    update.fight.backlog.append(note(wording.NEW_GM.format(gm=mention(to.user))))


@encounters.handler(Purpose("gm lead", edit=True))
async def lead(
    update: EncounterUpdate, side: str | None, by: Literal["gm", "bot"] | None, direct: o.Direct
) -> None:
    update.require_gm()
    direct.side = number = update.any_side(side) if side else FOES
    update.play(direct)
    update.deed = wording.DID_LEAD
    update.settings.is_doctrine_chosen |= bool(direct.doctrine) and number == FOES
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
    hides = changes.hidden and not update.settings.hidden
    update.deed = wording.DID_HIDE if hides else wording.DID_SETTINGS
    changes.apply_to(update.settings)
    update.confirm(describe_settings(update.settings))


async def press_switch(caller: Caller) -> None:
    switch, value = caller.press.arg(0), bool(caller.press.number(1))
    changes = {"hold": SettingChanges(hold=value), "closed": SettingChanges(closed=value)}
    await change_settings(caller, changes.get(switch, SettingChanges(hidden=value)))


@encounters.handler(Purpose("ruling"))
async def rule(update: EncounterUpdate, text: str, typed: str | None = None) -> None:
    update.require_gm()
    if update.caller.control:
        name = seats.untoken(update.caller.press.arg(0), update.state.named)
    else:
        name = update.any_figure(typed).name if typed else _first_ruling(update)
    update.play(o.Rule(name, short_text(text)))
    update.deed = wording.DID_RULE.format(figure=name)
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
