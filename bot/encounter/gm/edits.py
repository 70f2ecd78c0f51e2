"""The GM's tools. Each shows on the board and in the record."""

from collections.abc import Callable
from typing import Literal

from bot.campaign.library import Library
from bot.core.caller import Caller, Person
from bot.core.errors import Refusal, handing_back
from bot.encounter import wording
from bot.encounter.board.screens.standings import with_health
from bot.encounter.gm.screens.panel import describe_settings, gm_screen
from bot.encounter.lobby.joining import take_seat, vacate
from bot.encounter.lobby.setup import SettingChanges, bring_in, named_groups
from bot.encounter.orders.acting import short_text
from bot.encounter.orders.screens.panels import writing_form
from bot.encounter.runner import encounters
from bot.encounter.state import custody, seats
from bot.encounter.state.authority import Authority, look
from bot.encounter.state.seats import FOES
from bot.encounter.state.update import EncounterUpdate, Fill
from bot.fights.runner import require_current
from bot.fights.update import Purpose
from bot.ui.abilities import describe_effect
from bot.ui.screen import note, shorten
from bot.ui.words import band, esc, listed, mention, parse_amount, plain, roll_call
from poltroon.aacs import orders as o
from poltroon.aacs.events import Rolled
from poltroon.aacs.selection import with_waves
from poltroon.aacs.view import view
from poltroon.dice import RandomDice
from poltroon.errors import IllegalOrder
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import equipment, refit
from poltroon.text.names import checked_name, fold


async def open_panel(caller: Caller) -> None:
    seen = await look(caller, ended_too=True)
    seen.require_gm()
    await caller.show(gm_screen(seen.fight, view(seen.state)))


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
    update.fill, update.snapshot.parley, update.snapshot.challenge = fill, None, None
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
async def wound(
    update: EncounterUpdate, typed: str, amount: str, reason: str | None = None
) -> None:
    _change_wounds(update, typed, amount, reason, heals=False)


@encounters.handler(Purpose("gm heal", edit=True))
async def heal(update: EncounterUpdate, typed: str, amount: str, reason: str | None = None) -> None:
    _change_wounds(update, typed, amount, reason, heals=True)


def _change_wounds(
    update: EncounterUpdate, typed: str, amount: str, reason: str | None, heals: bool
) -> None:
    """Dice are rolled once, for everyone."""
    update.require_gm()
    why, given = short_text(reason) if reason else None, parse_amount(amount)
    if isinstance(given, int):
        total = given
    elif update.state.round:
        (rolled,) = update.play(o.RollAmount(str(given)))
        assert isinstance(rolled, Rolled)
        total = max(1, sum(rolled.dice) + rolled.bonus)
    else:  # the fight's own dice begin with its first round
        total = max(1, sum(given.roll(RandomDice())) + given.bonus)
    changed, _ = _for_each(
        update, typed, lambda name: o.Wound(name, -total if heals else total, why, waits=True)
    )
    update.play(o.Reckon())
    if (duel := update.state.duel) and any(fighter.name in changed for fighter in duel.fighters):
        update.caller.asides.append(wording.DUEL_UNMOVED)
    update.deed = (wording.DID_HEAL if heals else wording.DID_WOUND).format(figure=_named(changed))
    now = [f for side in view(update.state).sides for f in side.figures if f.name in changed]
    text = wording.HEALED if heals else wording.WOUNDED
    update.confirm(text.format(amount=total, figures=esc(listed(map(with_health, now)))))


def _named(figures: list[str]) -> str:
    return shorten(plain(roll_call(figures)), 60)


@encounters.handler(Purpose("gm modifier", edit=True))
async def grant(update: EncounterUpdate, typed: str, name: str, value: int, rounds: int) -> None:
    update.require_gm()

    def change(figure: str) -> o.Grant:
        if not value and fold(name) not in [fold(b.name) for b in update.state.named[figure].boons]:
            raise IllegalOrder("lacks_modifier", figure)
        return o.Grant(figure, checked_name(name), value, rounds)

    changed, _ = _for_each(update, typed, change)
    update.deed = wording.DID_GRANT.format(figure=_named(changed))
    update.confirm(wording.GRANTED.format(figure=roll_call(changed)))


@encounters.handler(Purpose("gm condition", edit=True))
async def afflict(update: EncounterUpdate, typed: str, typed_effect: str, lift: bool) -> None:
    update.require_gm()
    effect = equipment(update.state.rules, "effects", typed_effect)
    changed, spared = _for_each(update, typed, lambda name: o.Afflict(name, effect, lift))
    update.deed = wording.DID_AFFLICT.format(figures=_named(changed))
    described = describe_effect(update.state.rules.effects[effect])
    text = wording.LIFTED if lift else wording.AFFLICTED
    told = text.format(figures=roll_call(changed), effect=esc(effect), described=described)
    update.confirm(f"{told} {wording.SPARED.format(figures=roll_call(spared))}" if spared else told)


def _for_each(
    update: EncounterUpdate, typed: str, change: Callable[[str], o.Edit]
) -> tuple[list[str], list[str]]:
    """Returns those who were changed, and those who could not be. If none could, it is refused."""
    changed, refusals = [], dict[str, IllegalOrder]()
    for figure in update.figures(typed):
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
        update.snapshot.unlink(name)
        for links in (update.snapshot.seats, update.snapshot.vacated):
            links.pop(name, None)
    here = [name for name in names if name in update.state.named]
    told = [wording.REINFORCED.format(figures=roll_call(here))] if here else []
    if later := [name for name in names if name not in here]:
        told.append(wording.COMING.format(figures=roll_call(later)))
    update.is_secret = not here
    update.confirm(" ".join(told))


@encounters.handler(Purpose("gm remove", edit=True))
async def remove(update: EncounterUpdate, typed: str) -> None:
    update.require_gm()
    names = [
        figure.name for figure in update.figures(typed, with_waves(update.state), exactly=True)
    ]
    update.is_secret = not set(names) & set(update.state.named)
    await custody.carry_out(update, names)
    for name in names:
        if update.state.phase != "over":
            vacate(update, name)
            update.snapshot.unlink(name)
            update.play(o.Remove(name))
    if not (update.state.round or update.state.sides[FOES].figures):
        update.play(o.Rename(FOES, wording.FOES_NAME))  # the next to come will name it
    update.deed = wording.DID_REMOVE.format(figure=_named(names))
    update.confirm(wording.REMOVED.format(figure=roll_call(names)))


@encounters.handler(Purpose("gm hand", edit=True))
async def hand(update: EncounterUpdate, typed: str, to: Person | None) -> None:
    """A player may also hand over their own figures."""
    figures = update.figures(typed) if update.is_gm else [update.any_figure(typed)]
    if not set(figures) <= set(update.own):
        update.require_gm()
    if to and update.settings.closed and not (update.is_gm or to.user in update.snapshot.people()):
        raise Refusal(wording.TABLE_CLOSED)
    players = seats.players(update.snapshot)
    names = [figure.name for figure in figures if players.get(figure.name) != (to and to.user)]
    if not names:
        raise Refusal(wording.ALREADY_THEIRS.format(figure=roll_call([f.name for f in figures])))
    for name in names:
        vacate(update, name)
        if to:
            take_seat(update, name, to)
    update.deed = wording.DID_HAND.format(figure=_named(names))
    notice = wording.HANDED if to else wording.HANDED_TO_THE_BOT
    update.fight.backlog.append(
        note(notice.format(figure=roll_call(names), player=mention(to.user if to else 0)))
    )


@encounters.handler(Purpose("gm refit", edit=True))
async def refit_figure(update: EncounterUpdate, name: str, edited: Profile | None = None) -> None:
    """Unless it is edited, it is rested: healed, with its uses back."""
    update.require_gm()
    figure, sheet = update.state.figure(name), edited.sheet if edited else None
    duel = edited.duel if edited else None
    update.play(o.Refit(name, refit(update.state.rules, sheet or figure.sheet), not sheet, duel))
    if not sheet and figure.wounds:
        update.play(o.Wound(name, -figure.wounds))
    if not sheet and (character := update.snapshot.characters.get(name)):
        await custody.carry_out(update, [name])  # at once, or a `/rest` would heal the same wounds
        update.snapshot.settled[character] = 0
    update.deed = (wording.DID_REFIT if sheet else wording.DID_REST).format(figure=name)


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
        tried = dict(seats.rulings(update.snapshot)).get(name)
        if tried and update.caller.press.arg(1) not in ("", seats.token(tried)):
            raise Refusal(wording.ACTION_CHANGED.format(figure=esc(name), text=esc(tried)))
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
    control = caller.control.to(
        "ruled", seats.token(name), seats.token(dict(seats.rulings(seen.snapshot))[name])
    )
    await caller.responder.ask(writing_form(control, "ruling", name))


def _first_ruling(seen: Authority) -> str:
    for name, _ in seats.rulings(seen.snapshot):
        return name
    raise Refusal(wording.NO_RULING)
