"""Orders, from slash commands and from the board's buttons alike."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.sessions.caller import Caller, Press
from bot.sessions.encounter import seats
from bot.sessions.encounter.authority import NO_FIGURE
from bot.sessions.encounter.host import Encounters, Sitting
from bot.tables import StandingAction
from bot.text.leading import Plan
from bot.text.panels import MAX_SPEECH, describe_order, odds
from bot.text.refusals import Refusal, wording
from bot.text.screen import Control
from bot.text.words import band, esc, listed, roll_call
from poltroon.aacs import orders as o
from poltroon.aacs.manoeuvres import carried_target
from poltroon.aacs.questions import may_slip_away
from poltroon.aacs.state import Figure
from poltroon.aacs.view import prospect
from poltroon.errors import BadInput, IllegalOrder
from poltroon.names import clean, find


@dataclass(frozen=True)
class Wish:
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
        raise BadInput(f"Write 1 to {MAX_SPEECH} characters. You wrote: {text}")
    return text


def file_act(sitting: Sitting, figure: Figure, order: o.Act) -> str:
    """File an order, with last round's target and protection unless it names others."""
    state = sitting.state
    if order.action in ("attack", "flank", "infiltrate"):
        order.target = order.target or carried_target(state, figure)
    order.shelter = figure.role == "protected"
    sitting.play(order)
    text = describe_order(order)
    if order.action == "attack" and state.phase == "orders":
        foe = (
            state.named[order.target] if order.target else state.sides[1 - figure.side].standing[0]
        )
        chance = prospect(state, figure, foe, order.weapon, seats.concealed(sitting.table))
        text += f" At this range: {esc(odds(chance))}."
    return text


def speak(sitting: Sitting, figure: Figure | None, line: str | None) -> None:
    if line and figure:
        sitting.play(o.Speak(figure.name, short_text(line)))


class Orders:
    def __init__(self, host: Encounters) -> None:
        self.host = host

    async def lead(self, caller: Caller, plan: Plan, side: str | None, say: str | None) -> None:
        async with self.host.sit(caller, "order") as sitting:
            number = sitting.authority.side(side)
            _file_plan(sitting, number, plan)
            speak(sitting, sitting.state.sides[number].leader, say)

    async def press_lead(self, caller: Caller, press: Press) -> None:
        async with self.host.sit(caller, "order", press.control) as sitting:
            side = sitting.authority.require_leads(press.number(0))
            _file_plan(sitting, side, Plan.parse(press.choice or press.arg(1)))

    async def flee(
        self, caller: Caller, typed: str | None, side: str | None, cancel: bool, say: str | None
    ) -> None:
        async with self.host.sit(caller, "order") as sitting:
            authority, state = sitting.authority, sitting.state
            follows = authority.own and not any(authority.leads(f.side) for f in authority.own)
            if typed or follows:
                figure = authority.figure(typed)
                sitting.play(o.SlipAway(figure.name, not cancel))
                speak(sitting, figure, say)
                plan = "stay" if cancel else "slip away when the side moves"
                sitting.reply(f"{esc(figure.name)} will {plan}.")
                return
            number = authority.side(side)
            if may_slip_away(state, number) and not cancel:
                _file_plan(sitting, number, Plan("open"))
            else:
                undeclared = state.sides[number].stance is None and not cancel
                _file_plan(
                    sitting, number, Plan(None, "poltroon" if undeclared else None, not cancel)
                )
            speak(sitting, state.sides[number].leader, say)

    async def act(self, caller: Caller, wish: Wish, say: str | None) -> None:
        async with self.host.sit(caller, "order") as sitting:
            figure = sitting.authority.figure(wish.figure)
            sitting.reply(file_act(sitting, figure, _understood(sitting, figure, wish)))
            speak(sitting, figure, say)

    async def press_order(self, caller: Caller, press: Press) -> None:
        """The board's Attack or Evade, for every figure that waits on the presser."""
        async with self.host.sit(caller, "order", press.control) as sitting:
            figures = sitting.authority.awaited or sitting.authority.own
            if not figures:
                raise Refusal(NO_FIGURE)
            action: o.Action = "evade" if press.arg(0) == "evade" else "attack"
            told = [file_act(sitting, figure, o.Act(figure.name, action)) for figure in figures]
            sitting.reply("\n".join(told))

    async def protect(
        self, caller: Caller, typed: str | None, protected: bool, say: str | None
    ) -> None:
        async with self.host.sit(caller, "order") as sitting:
            authority = sitting.authority
            figure = authority.any_figure(typed) if typed else authority.figure(None)
            if not authority.leads(figure.side):
                authority.require_commands(figure)
            sitting.play(o.Protect(figure.name, protected))
            speak(sitting, figure if authority.commands(figure) else authority.figure(None), say)
            if not protected:
                sitting.reply(f"{esc(figure.name)} stands guard.")
                return
            guards = [f for f in sitting.state.sides[figure.side].standing if not f.protection]
            sitting.reply(
                f"{esc(figure.name)} is protected until you say `/guard`. Blows reach them, and"
                " they strike, only after every guard has been attacked; spells ignore this."
                + (" But nobody is left to stand guard." if not guards else "")
            )

    async def say(self, caller: Caller, line: str, typed: str | None) -> None:
        async with self.host.sit(caller, "order") as sitting:
            speak(sitting, sitting.authority.figure(typed), line)
            sitting.reply("It will be in the round's report.")

    async def surrender(
        self, caller: Caller, side: str | None, say: str | None, control: Control | None = None
    ) -> None:
        async with self.host.sit(caller, "surrender", control) as sitting:
            number = sitting.authority.side(side)
            speak(sitting, sitting.state.sides[number].leader, say)
            sitting.play(o.Surrender(number))
            sitting.reply(f"{esc(sitting.state.sides[number].name)} surrendered.")

    async def press_surrender(self, caller: Caller, press: Press) -> None:
        await self.surrender(caller, "foes", None, press.control)

    async def standing(
        self, caller: Caller, goal: int | None, action: StandingAction | None, typed: str | None
    ) -> None:
        """With neither a range nor an action, clear the caller's standing orders."""
        async with self.host.sit(caller, "standing orders") as sitting:
            authority, table = sitting.authority, sitting.table
            figures = [authority.figure(typed)] if typed else authority.own
            figures = [figure for figure in figures if figure.name in table.seats]
            told = []
            if goal:
                side = authority.side(None)
                table.standing_ranges[side] = goal
                told.append(
                    f"{esc(table.state.sides[side].name)} will make for {band(goal)} range, then"
                    " hold."
                )
            if action and not figures:
                raise Refusal(NO_FIGURE)
            for figure in figures if action or not goal else []:
                table.seats[figure.name].standing = action
            if action:
                told.append(f"{roll_call([f.name for f in figures])} will {action} every round.")
            if not told:
                for side in filter(authority.leads, {f.side for f in figures} or {seats.FOES}):
                    table.standing_ranges.pop(side, None)
            ending = "`/encounter standing` alone ends standing orders."
            sitting.reply(" ".join([*told, ending]) if told else "Your standing orders are ended.")

    async def away(self, caller: Caller, away: bool | None, typed: str | None) -> None:
        async with self.host.sit(caller, "away") as sitting:
            table = sitting.table
            figures = [sitting.authority.figure(typed)] if typed else sitting.authority.own
            names = [figure.name for figure in figures if figure.name in table.seats]
            if not names:
                raise Refusal(NO_FIGURE)
            away = not table.seats[names[0]].away if away is None else away
            for name in names:
                table.seats[name] = replace(table.seats[name], away=away)
            lent = "The bot leads {} until you use `/encounter away` again."
            sitting.reply((lent if away else "Welcome back. You lead {}.").format(roll_call(names)))


def _file_plan(sitting: Sitting, side: int, plan: Plan) -> None:
    told = []
    try:
        if plan.direction:
            sitting.play(o.Move(side, plan.direction))
            told.append(f"{plan.direction} the range")
        if plan.stance:
            sitting.play(o.Declare(side, plan.stance))
            told.append("turn poltroon" if plan.stance == "poltroon" else plan.stance)
        if plan.flee is not None:
            sitting.play(o.Flee(side, plan.flee))
            told.append("flee at very long range" if plan.flee else "not flee")
    except IllegalOrder as refusal:
        by_bot = side not in {figure.side for figure in seats.seated(sitting.table)}
        if by_bot and refusal.reason in ("already_moved", "already_declared"):
            raise Refusal(f"{wording(refusal)} `/gm lead` makes them wait for you.") from None
        raise
    sitting.reply(f"{esc(sitting.state.sides[side].name)} will {listed(told)}.")


def _understood(sitting: Sitting, figure: Figure, wish: Wish) -> o.Act:
    state = sitting.state
    helping = wish.action in ("heal", "carry")
    target = weapon = None
    if wish.target:
        # Among the likely side first, so that `2` is the foe's number 2.
        likely = state.sides[figure.side if helping else 1 - figure.side]
        try:
            target = find("figure called", wish.target, [other.name for other in likely.figures])
        except BadInput:
            target = sitting.authority.any_figure(wish.target).name
    if wish.weapon:
        known = state.rules.lookup("weapons", wish.weapon)
        weapon = known or find(
            "weapon called", wish.weapon, [*figure.kit.arms, *figure.kit.remedies]
        )
    if wish.action == "heal":
        target, weapon = target or figure.name, weapon or next(iter(figure.kit.remedies), None)
    text = None if wish.text is None else short_text(wish.text)
    return o.Act(figure.name, wish.action, target, weapon, wish.shift, text=text)
