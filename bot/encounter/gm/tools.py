"""The GM's tools as the panel offers them: a form for each, and what its answers do."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bot.core.caller import Caller, Person
from bot.core.errors import Refusal, handing_back
from bot.encounter import wording
from bot.encounter.board import history
from bot.encounter.gm import edits, forecasts, story
from bot.encounter.gm.screens.tools import Tool, tool_form
from bot.encounter.lobby import opening
from bot.encounter.lobby.setup import SettingChanges
from bot.encounter.orders import leading
from bot.encounter.state.authority import look
from bot.ui.words import parse_number, parse_timer
from poltroon.aacs.orders import Direct
from poltroon.aacs.view import view

FORECAST_FIGHTS = 1000

Answers = Mapping[str, Any]


def _person(answers: Answers) -> Person | None:
    user, _, name = answers["person"].partition(" ")
    if user == "0":
        raise Refusal(wording.NOT_A_MEMBER)
    return Person(int(user), name) if user else None


async def _seat(caller: Caller, answers: Answers) -> None:
    if not (person := _person(answers)):
        raise Refusal(wording.NOT_A_MEMBER)
    await edits.hand_seat(caller, person)


def _number(typed: str, least: int, most: int) -> int | None:
    return parse_number(typed, least, most) if typed.strip() else None


_USES: dict[Tool, Callable[[Caller, Answers], Awaitable[object]]] = {
    "wound": lambda c, a: edits.wound(c, a["whom"], a["amount"], a["reason"]),
    "heal": lambda c, a: edits.heal(c, a["whom"], a["amount"] or "99", a["reason"]),
    "condition": lambda c, a: edits.afflict(c, a["whom"], a["effect"], a["lift"] == "lift"),
    "modifier": lambda c, a: edits.grant(
        c, a["whom"], a["name"], parse_number(a["value"], -10, 10), _number(a["rounds"], 1, 99) or 1
    ),
    "reinforce": lambda c, a: edits.reinforce(c, a["figures"], a["side"]),
    "say": lambda c, a: story.say(c, a["line"], a["whom"]),
    "goals": lambda c, a: story.set_goals(
        c, int(a["side"] == "foes"), _number(a["rounds"], 1, 200), a["whom"]
    ),
    "yield": lambda c, a: leading.give_in(c, a["whom"]),
    "remove": lambda c, a: edits.remove(c, a["whom"]),
    "leader": lambda c, a: opening.choose_leader(c, a["whom"]),
    "lead": lambda c, a: edits.lead(
        c, a["side"], a["by"], Direct(0, a["temper"] or None, a["doctrine"] or None)
    ),
    "hand": lambda c, a: edits.hand(c, a["whom"], _person(a)),
    "seat": _seat,
    "pace": lambda c, a: edits.change_settings(
        c, SettingChanges(slow=a["pace"] == "slow", timer=parse_timer(a["timer"] or "off"))
    ),
    "names": lambda c, a: story.name(c, a["title"], a["party"], a["foes"]),
    "award": lambda c, a: story.award(c, a["side"]),
}


async def open_tool(caller: Caller) -> None:
    seen, choice = await look(caller), caller.press.choice
    seen.require_gm()
    if choice == "forecast":
        await forecasts.forecast(caller, None, False, FORECAST_FIGHTS)
    elif choice == "export":
        await history.export(caller, full=True)
    else:
        tool = next(tool for tool in _USES if tool == choice)
        control = caller.control.to("used", tool)
        await caller.responder.ask(tool_form(tool, control, view(seen.state), seen.snapshot))


async def use(caller: Caller) -> None:
    answers = defaultdict(str, caller.press.fields)
    with handing_back(answers["line"] or answers["figures"] or None):
        await next(use for tool, use in _USES.items() if tool == caller.press.arg(0))(
            caller, answers
        )
