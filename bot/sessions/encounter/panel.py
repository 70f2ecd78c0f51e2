"""The private panel of a figure's orders. What it has picked travels in its custom ids."""

from dataclasses import replace
from typing import get_args

from bot.sessions.caller import Caller, Press, keeping
from bot.sessions.encounter import seats
from bot.sessions.encounter.authority import NO_FIGURE, Authority
from bot.sessions.encounter.host import Encounters
from bot.sessions.encounter.orders import file_act, short_text, speak
from bot.sessions.encounter.seats import token, untoken
from bot.text.panels import Draft, Panel, aid_screen, panel_screen, writing_form
from bot.text.refusals import Refusal
from bot.text.screen import Screen
from poltroon.aacs import orders as o
from poltroon.aacs.manoeuvres import carried_target, manoeuvre_chance
from poltroon.aacs.questions import burdens, legal_actions, patients
from poltroon.aacs.state import Figure
from poltroon.aacs.view import FigureView, prospect
from poltroon.errors import IllegalOrder


def _commanded(authority: Authority) -> list[Figure]:
    """The caller's own figures first."""
    standing = [f for f in authority.fight.table.state.figures() if f.status == "standing"]
    others = [
        f for f in standing if f.name not in authority.fight.table.seats and authority.commands(f)
    ]
    return authority.own + others


def _figure(authority: Authority, typed: str) -> Figure:
    if not typed:
        candidates = authority.awaited or _commanded(authority)
        if not candidates:
            raise Refusal(NO_FIGURE)
        return candidates[0]
    named = authority.fight.table.state.named
    figure = authority.require_commands(named[untoken(typed, named)])
    if figure.status != "standing":
        raise IllegalOrder("not_standing", figure.name)
    return figure


def _views(authority: Authority) -> dict[str, FigureView]:
    view = seats.public_view(authority.fight.table)
    return {figure.name: figure for side in view.sides for figure in side.figures}


class Panels:
    def __init__(self, host: Encounters) -> None:
        self.host = host

    def _screen(self, authority: Authority, draft: Draft) -> Screen:
        table = authority.fight.table
        state, figure, views = table.state, _figure(authority, draft.figure), _views(authority)
        hidden = set() if authority.is_gm else seats.concealed(table)
        foes = state.sides[1 - figure.side].standing
        aim = (figure.order and figure.order.target) or carried_target(state, figure)
        draft = replace(
            draft, figure=token(figure.name), target=draft.target or (token(aim) if aim else "")
        )
        aimed = next((foe for foe in foes if token(foe.name) == draft.target), foes[0])
        weapon = next((name for name in figure.kit.arms if token(name) == draft.weapon), None)
        reaching = [name for name, arm in figure.kit.arms.items() if state.range in arm.scores]
        cycle = _commanded(authority)
        following = cycle[(cycle.index(figure) + 1) % len(cycle)] if figure in cycle else figure
        return panel_screen(
            Panel(
                seats.public_view(table),
                self.host.control(authority.fight),
                state.rules.encounter,
                views[figure.name],
                draft,
                legal_actions(state, figure),
                [
                    (token(f.name), views[f.name], prospect(state, figure, f, weapon, hidden))
                    for f in foes
                ],
                [
                    (
                        token(name),
                        name,
                        prospect(state, figure, aimed, name, hidden) if name in reaching else None,
                    )
                    for name in figure.kit.arms
                ],
                manoeuvre_chance(state, figure, "flank"),
                manoeuvre_chance(state, figure, "infiltrate"),
                "" if following is figure else token(following.name),
                figure.order,
            )
        )

    async def open(self, caller: Caller, press: Press) -> None:
        authority = await self.host.look(caller, press.control)
        await caller.outlet.whisper(self._screen(authority, Draft(press.arg(0))))

    async def pick(self, caller: Caller, press: Press) -> None:
        authority, draft = await self.host.look(caller, press.control), _draft(press)
        picked = {"weapon" if press.arg(0) == "weapon" else "target": press.choice}
        await caller.outlet.whisper(self._screen(authority, replace(draft, **picked)))

    async def cover(self, caller: Caller, press: Press) -> None:
        async with self.host.sit(caller, "order", press.control) as sitting:
            draft = _draft(press)
            figure = _figure(sitting.authority, draft.figure)
            sitting.play(o.Protect(figure.name, bool(press.number(0))))
            sitting.action.reply = self._screen(sitting.authority, draft)

    async def act(self, caller: Caller, press: Press) -> None:
        async with self.host.sit(caller, "order", press.control) as sitting:
            authority, draft = sitting.authority, _draft(press)
            figure = _figure(authority, draft.figure)
            foes = {
                token(foe.name): foe.name for foe in sitting.state.sides[1 - figure.side].standing
            }
            weapon = untoken(draft.weapon, figure.kit.arms) if draft.weapon else None
            action = next(action for action in get_args(o.Action) if action == press.arg(0))
            told = file_act(
                sitting, figure, o.Act(figure.name, action, foes.get(draft.target), weapon)
            )
            sitting.reply(told)
            if authority.awaited:
                sitting.action.reply = replace(self._screen(authority, Draft()), content=told)

    async def aid(self, caller: Caller, press: Press) -> None:
        authority = await self.host.look(caller, press.control)
        state, figure, views = (
            authority.fight.table.state,
            _figure(authority, press.arg(0)),
            _views(authority),
        )
        hurt = patients(state, figure) if "heal" in legal_actions(state, figure) else []
        screen = aid_screen(
            press.control,
            token(figure.name),
            next(iter(figure.kit.remedies), ""),
            [(token(friend.name), views[friend.name]) for friend in hurt],
            [(token(friend.name), views[friend.name]) for friend in burdens(state, figure)],
        )
        await caller.outlet.whisper(screen)

    async def tend(self, caller: Caller, press: Press) -> None:
        async with self.host.sit(caller, "order", press.control) as sitting:
            figure = _figure(sitting.authority, press.arg(1))
            order = o.Act(figure.name, "carry", untoken(press.choice, sitting.state.named))
            if press.arg(0) == "heal":
                order.action, order.weapon = "heal", next(iter(figure.kit.remedies), None)
            sitting.reply(file_act(sitting, figure, order))

    async def write(self, caller: Caller, press: Press) -> None:
        figure = _figure(await self.host.look(caller, press.control), press.arg(1))
        draft = replace(_draft(press), figure=token(figure.name))
        control = press.control.to("written", press.arg(0), *draft.args)
        await caller.outlet.ask(writing_form(control, press.arg(0), figure.name))

    async def written(self, caller: Caller, press: Press) -> None:
        text = press.fields.get("text", "")
        async with keeping(text), self.host.sit(caller, "order", press.control) as sitting:
            figure = _figure(sitting.authority, press.arg(1))
            if press.arg(0) == "say":
                speak(sitting, figure, text)
                sitting.action.reply = self._screen(sitting.authority, _draft(press))
            else:
                order = o.Act(figure.name, "other", text=short_text(text))
                sitting.reply(file_act(sitting, figure, order))


def _draft(press: Press) -> Draft:
    return Draft(press.arg(1), press.arg(2), press.arg(3))
