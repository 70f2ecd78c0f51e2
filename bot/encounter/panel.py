"""The private panel of a figure's orders. What it has picked travels in its custom ids."""

from dataclasses import replace

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import seats, wording
from bot.encounter.authority import Authority, look
from bot.encounter.orders import ORDER, file_act, short_text, speak
from bot.encounter.runner import encounters
from bot.encounter.screens.panels import Panel, Picks, aid_screen, panel_screen, writing_form
from bot.encounter.seats import token, untoken
from bot.encounter.update import EncounterUpdate
from bot.ui.screen import Screen
from poltroon.aacs import orders as o
from poltroon.aacs.manoeuvres import carried_target, manoeuvre_chance
from poltroon.aacs.prospects import prospect
from poltroon.aacs.questions import burdens, legal_actions, patients
from poltroon.aacs.state import Figure
from poltroon.aacs.view import FigureView
from poltroon.errors import IllegalOrder


def _picks(caller: Caller) -> Picks:
    return Picks(*map(caller.press.arg, (1, 2, 3)))


def _commanded(seen: Authority) -> list[Figure]:
    """The caller's own figures first."""
    unseated = [figure for figure in seen.state.figures() if figure.name not in seen.snapshot.seats]
    return seen.own + [f for f in unseated if f.status == "standing" and seen.commands(f)]


def _figure(seen: Authority, picked: str) -> Figure:
    if not picked:
        if not (candidates := seen.awaited or _commanded(seen)):
            raise Refusal(wording.NO_FIGURE)
        return candidates[0]
    figure = seen.require_commands(seen.state.named[untoken(picked, seen.state.named)])
    if figure.status != "standing":
        raise IllegalOrder("not_standing", figure.name)
    return figure


def _views(seen: Authority) -> dict[str, FigureView]:
    return {f.name: f for side in seats.public_view(seen.snapshot).sides for f in side.figures}


def _screen(seen: Authority, picks: Picks) -> Screen:
    state, figure, views = seen.state, _figure(seen, picks.figure), _views(seen)
    hidden = set() if seen.is_gm else seats.concealed(seen.snapshot)
    foes, weapons = state.sides[1 - figure.side].standing, figure.stats.weapons
    aim = (figure.order and figure.order.target) or carried_target(state, figure)
    picks = Picks(token(figure.name), picks.target or (token(aim) if aim else ""), picks.weapon)
    aimed = next((foe for foe in foes if token(foe.name) == picks.target), foes[0])
    weapon = next((name for name in weapons if token(name) == picks.weapon), None)
    reaching = [name for name in weapons if state.range in weapons[name].scores]
    chances = {name: prospect(state, figure, aimed, name, hidden) for name in reaching}
    cycle = _commanded(seen)
    following = cycle[(cycle.index(figure) + 1) % len(cycle)] if figure in cycle else figure
    facts = Panel(
        view=seats.public_view(seen.snapshot),
        control=seen.fight.control,
        rules=state.rules.encounter,
        figure=views[figure.name],
        picks=picks,
        actions=legal_actions(state, figure),
        targets=[
            (token(f.name), views[f.name], prospect(state, figure, f, weapon, hidden)) for f in foes
        ],
        weapons=[(token(name), name, chances.get(name)) for name in weapons],
        flank=manoeuvre_chance(state, figure, "flank"),
        infiltrate=manoeuvre_chance(state, figure, "infiltrate"),
        next_figure="" if following is figure else token(following.name),
        filed=figure.order,
    )
    return panel_screen(facts)


async def open_panel(caller: Caller) -> None:
    await caller.show(_screen(await look(caller), Picks(caller.press.arg(0))))


async def pick(caller: Caller) -> None:
    picked = {"weapon" if caller.press.arg(0) == "weapon" else "target": caller.press.choice}
    await caller.show(_screen(await look(caller), replace(_picks(caller), **picked)))


@encounters.handler(ORDER)
async def cover(update: EncounterUpdate) -> None:
    picks = _picks(update.caller)
    update.play(o.Protect(_figure(update, picks.figure).name, bool(update.caller.press.number(0))))
    update.reply = _screen(update, picks)


@encounters.handler(ORDER)
async def act(update: EncounterUpdate) -> None:
    picks = _picks(update.caller)
    figure = _figure(update, picks.figure)
    foes = {token(foe.name): foe.name for foe in update.state.sides[1 - figure.side].standing}
    weapon = untoken(picks.weapon, figure.stats.weapons) if picks.weapon else None
    action = next(action for action in o.ACTIONS if action == update.caller.press.arg(0))
    told = file_act(update, figure, o.Act(figure.name, action, foes.get(picks.target), weapon))
    update.confirm(told)
    if update.awaited:
        update.reply = replace(_screen(update, Picks()), content=told)


async def aid(caller: Caller) -> None:
    seen = await look(caller)
    state, figure, views = seen.state, _figure(seen, caller.press.arg(0)), _views(seen)
    hurt = patients(state, figure) if "heal" in legal_actions(state, figure) else []
    to_heal = [(token(friend.name), views[friend.name]) for friend in hurt]
    to_carry = [(token(friend.name), views[friend.name]) for friend in burdens(state, figure)]
    remedy = next(iter(figure.stats.remedies), "")
    await caller.show(aid_screen(caller.control, token(figure.name), remedy, to_heal, to_carry))


@encounters.handler(ORDER)
async def tend(update: EncounterUpdate) -> None:
    press = update.caller.press
    figure = _figure(update, press.arg(1))
    order = o.Act(figure.name, "carry", untoken(press.choice, update.state.named))
    if press.arg(0) == "heal":
        order.action, order.weapon = "heal", next(iter(figure.stats.remedies), None)
    update.confirm(file_act(update, figure, order))


async def write(caller: Caller) -> None:
    kind, figure = caller.press.arg(0), _figure(await look(caller), caller.press.arg(1))
    picks = replace(_picks(caller), figure=token(figure.name))
    control = caller.control.to("written", kind, *picks.args)
    await caller.responder.ask(writing_form(control, kind, figure.name))


@encounters.handler(ORDER)
async def written(update: EncounterUpdate) -> None:
    press = update.caller.press
    figure, text = _figure(update, press.arg(1)), press.fields.get("text", "")
    if press.arg(0) == "say":
        speak(update, figure, text)
        update.reply = _screen(update, _picks(update.caller))
    else:
        update.confirm(file_act(update, figure, o.Act(figure.name, "other", text=short_text(text))))
