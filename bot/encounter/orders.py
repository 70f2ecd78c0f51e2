"""Orders, from slash commands and from the board's buttons alike."""

from dataclasses import dataclass
from typing import Literal

from bot.core.errors import Refusal, explanation
from bot.encounter import seats, wording
from bot.encounter.runner import encounters
from bot.encounter.screens.leading import Plan, describe_plan
from bot.encounter.screens.panels import MAX_SPEECH, describe_order, odds
from bot.encounter.update import EncounterUpdate
from bot.fights.update import Purpose
from bot.ui.words import band, esc, roll_call
from poltroon.aacs import orders as o
from poltroon.aacs.manoeuvres import carried_target
from poltroon.aacs.prospects import prospect
from poltroon.aacs.questions import may_slip_away
from poltroon.aacs.state import Figure
from poltroon.errors import BadInput, IllegalOrder
from poltroon.names import clean, find, fold

ORDER = Purpose("order", routine=True)


@dataclass(frozen=True)
class TypedOrder:
    """A figure's order, with its names as they were typed."""

    action: o.Action
    figure: str | None = None
    target: str | None = None
    weapon: str | None = None
    shift: Literal[-1, 0, 1] | None = None
    text: str | None = None


def short_text(typed: str) -> str:
    text = clean(typed)
    if not 0 < len(text) <= MAX_SPEECH:
        raise BadInput(wording.SPEECH_LENGTH.format(most=MAX_SPEECH, text=text))
    return text


def file_act(update: EncounterUpdate, figure: Figure, order: o.Act) -> str:
    """File an order, with last round's target and protection unless it names others."""
    state = update.state
    if figure.helpless:
        raise IllegalOrder("helpless", figure.name)
    if order.weapon in figure.recharging:
        raise IllegalOrder("not_ready", order.weapon or "")
    if order.action in o.BLOWS:
        order.target = order.target or carried_target(state, figure)
    order.shelter = figure.role == "protected"
    update.play(order)
    if order.action != "attack" or state.phase != "orders":
        return describe_order(order)
    foe = state.named[order.target] if order.target else state.sides[1 - figure.side].standing[0]
    chance = prospect(state, figure, foe, order.weapon, seats.concealed(update.snapshot))
    return wording.WITH_CHANCE.format(order=describe_order(order), chance=esc(odds(chance)))


def speak(update: EncounterUpdate, figure: Figure | None, line: str | None) -> None:
    if line and figure:
        update.play(o.Speak(figure.name, short_text(line)))


@encounters.handler(ORDER)
async def lead(update: EncounterUpdate, plan: Plan, side: str | None, say: str | None) -> None:
    _file_plan(update, update.side(side), plan, say)


@encounters.handler(ORDER)
async def press_lead(update: EncounterUpdate) -> None:
    press = update.caller.press
    _file_plan(
        update, update.require_leads(press.number(0)), Plan.parse(press.choice or press.arg(1))
    )


@encounters.handler(ORDER)
async def flee(
    update: EncounterUpdate, typed: str | None, side: str | None, cancel: bool, say: str | None
) -> None:
    if typed or (update.own and not any(update.leads(f.side) for f in update.own)):
        figure = update.figure(typed)
        update.play(o.SlipAway(figure.name, not cancel))
        speak(update, figure, say)
        text = wording.WILL_STAY if cancel else wording.WILL_SLIP_AWAY
        update.confirm(text.format(figure=esc(figure.name)))
    elif may_slip_away(update.state, number := update.side(side)) and not cancel:
        _file_plan(update, number, Plan("open"), say)
    else:
        undeclared = update.state.sides[number].stance is None and not cancel
        _file_plan(update, number, Plan(None, "poltroon" if undeclared else None, not cancel), say)


@encounters.handler(ORDER)
async def act(update: EncounterUpdate, typed: TypedOrder, say: str | None) -> None:
    figure = update.figure(typed.figure)
    update.confirm(file_act(update, figure, _understood(update, figure, typed)))
    speak(update, figure, say)


@encounters.handler(ORDER)
async def press_order(update: EncounterUpdate) -> None:
    """The board's Attack or Evade, for every figure that waits on the presser."""
    if not (figures := update.awaited or update.own):
        raise Refusal(wording.NO_FIGURE)
    action: o.Action = "evade" if update.caller.press.arg(0) == "evade" else "attack"
    update.confirm("\n".join(file_act(update, f, o.Act(f.name, action)) for f in figures))


@encounters.handler(ORDER)
async def protect(
    update: EncounterUpdate, typed: str | None, protected: bool, say: str | None
) -> None:
    figure = update.any_figure(typed) if typed else update.figure(None)
    if not update.leads(figure.side):
        update.require_commands(figure)
    update.play(o.Protect(figure.name, protected))
    speak(update, figure if update.commands(figure) else update.figure(None), say)
    guarded = any(not friend.protection for friend in update.state.sides[figure.side].standing)
    text = wording.PROTECTED if guarded else wording.PROTECTED_BY_NOBODY
    update.confirm((text if protected else wording.GUARDS).format(figure=esc(figure.name)))


@encounters.handler(ORDER)
async def say(update: EncounterUpdate, line: str, typed: str | None) -> None:
    speak(update, update.figure(typed), line)
    update.confirm(wording.IN_THE_REPORT)


@encounters.handler(Purpose("surrender"))
async def surrender(update: EncounterUpdate, typed: str | None, say: str | None) -> None:
    side = update.state.sides[number := update.side(typed)]
    speak(update, side.leader, say)
    update.play(o.Surrender(number))
    update.deed = wording.DID_SURRENDER
    update.confirm(wording.SURRENDERED.format(side=esc(side.name)))


@encounters.handler(Purpose("standing orders"))
async def standing(
    update: EncounterUpdate, goal: int | None, action: o.StandingAction | None, typed: str | None
) -> None:
    """With neither a range nor an action, clear the caller's standing orders."""
    snapshot, figures, told = update.snapshot, _seated(update, typed), []
    if goal:
        snapshot.standing_ranges[side := update.side(None)] = goal
        name = esc(update.state.sides[side].name)
        told.append(wording.STANDING_RANGE.format(side=name, range=band(goal)))
    if action and not figures:
        raise Refusal(wording.NO_FIGURE)
    for figure in figures if action or not goal else []:
        snapshot.seats[figure.name].standing = action
    if action:
        names = roll_call([figure.name for figure in figures])
        told.append(wording.STANDING_ACTION.format(figures=names, action=action))
    if not told:
        for side in filter(update.leads, {figure.side for figure in figures} or {seats.FOES}):
            snapshot.standing_ranges.pop(side, None)
    update.confirm(" ".join([*told, wording.STANDING_ENDS_BY]) if told else wording.STANDING_ENDED)


@encounters.handler(Purpose("away"))
async def go_away(update: EncounterUpdate, away: bool | None, typed: str | None) -> None:
    if not (names := [figure.name for figure in _seated(update, typed)]):
        raise Refusal(wording.NO_FIGURE)
    away = not update.snapshot.seats[names[0]].away if away is None else away
    for name in names:
        update.snapshot.seats[name].away = away
    update.confirm((wording.AWAY if away else wording.BACK).format(figures=roll_call(names)))


def _seated(update: EncounterUpdate, typed: str | None) -> list[Figure]:
    figures = [update.figure(typed)] if typed else update.own
    return [figure for figure in figures if figure.name in update.snapshot.seats]


def _file_plan(update: EncounterUpdate, side: int, plan: Plan, say: str | None = None) -> None:
    try:
        if plan.direction:
            update.play(o.Move(side, plan.direction))
        if plan.stance:
            update.play(o.Declare(side, plan.stance))
        if plan.flee is not None:
            update.play(o.Flee(side, plan.flee))
    except IllegalOrder as refusal:
        by_bot = side not in {figure.side for figure in seats.seated(update.snapshot)}
        if by_bot and refusal.reason in ("already_moved", "already_declared"):
            raise Refusal(wording.LED_BY_THE_BOT.format(refusal=explanation(refusal))) from None
        raise
    speak(update, update.state.sides[side].leader, say)
    update.confirm(describe_plan(update.state.sides[side].name, plan))


def _understood(update: EncounterUpdate, figure: Figure, typed: TypedOrder) -> o.Act:
    state, stats, target, weapon = update.state, figure.stats, None, None
    if typed.target:
        # Among the likely side first, so that `2` is the foe's number 2.
        likely = state.sides[figure.side if typed.action in o.AIDS else 1 - figure.side]
        try:
            target = find("figure called", typed.target, [other.name for other in likely.figures])
        except BadInput:
            target = update.any_figure(typed.target).name
    if typed.weapon:
        is_own = fold(typed.weapon) in stats.weapons
        known = fold(typed.weapon) if is_own else state.rules.lookup("weapons", typed.weapon)
        weapon = known or find("weapon called", typed.weapon, [*stats.weapons, *stats.remedies])
    if typed.action == "heal":
        target, weapon = target or figure.name, weapon or next(iter(stats.remedies), None)
    text = None if typed.text is None else short_text(typed.text)
    return o.Act(figure.name, typed.action, target, weapon, typed.shift, text=text)
