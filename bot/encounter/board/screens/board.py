"""The board: last round's account, the picture of how things stand, and what can be chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.encounter.board.screens.account import MARKS
from bot.encounter.board.screens.narration import edit_lines, movement, narration
from bot.encounter.gm.screens.panel import request_lines, request_rows
from bot.encounter.orders.screens.champions import Interlude, challenge_interlude, duel_interlude
from bot.encounter.orders.screens.intents import Intent, brief, odds
from bot.encounter.orders.screens.leading import Decision, decision_rows, outlook
from bot.encounter.state.knowledge import Known
from bot.fights.screens import seal
from bot.ui.screen import ROW_LIMIT, Button, Menu, Option, Row, Screen, shorten
from bot.ui.words import band, count, countdown, esc, mention, roll_call
from poltroon.aacs import events as e
from poltroon.aacs.questions import Question, Topic
from poltroon.aacs.view import View
from poltroon.sides import FOES, PARTY

RECENT_EDITS = 3
ORDERS_SHOWN = 4
LONGEST_LINE = 200
SILENT_ROUNDS = 2  # rounds in which nobody answers, after which the timer pauses
SOMETHING_ELSE = "other"

Task = Literal[Topic, "resolve", "begin", "admit"]
Prospects = Literal["attack", "out of reach", "surprised", "running"]  # of those who must act

_TASKS: dict[Task, str] = {
    "move": "your side's move.",
    "stance": "charge, stand or run?",
    "flight": "flee or stay?",
    "act": "your orders.",
    "ruling": "rule on an action.",
    "parley": "answer the parley, under **GM**.",
    "champion": "name a champion, or refuse.",
    "consent": "will you have this duel?",
    "pick": "pick your stance.",
    "resolve": "resolve the round.",
    "begin": "press Begin.",
    "admit": "answer a request to join.",
}
_PLAIN_ORDER: dict[Prospects, str] = {
    "attack": "Attack",
    "out of reach": "Attack: none in reach",
    "surprised": "Attack next round",
    "running": "Keep running",
}


@dataclass(frozen=True, kw_only=True)
class Offers:
    """The choices that a board offers, and whom it waits for."""

    waiting: Mapping[int, Sequence[Task]]  # by user
    decisions: Sequence[Decision]
    prospects: Prospects | None  # None if no figure awaits an order
    may_evade: bool
    choices: Sequence[Option]
    filed: Mapping[str, Intent | None]  # None where the other side must not see it
    held: bool


def tasks(known: Known, questions: Mapping[Question, int]) -> dict[int, list[Task]]:
    """What each person is yet to do."""
    todo: dict[int, list[Task]] = {}
    for topic, user in dict.fromkeys((q.topic, user) for q, user in questions.items()):
        todo.setdefault(user, []).append(topic)
    if not questions:
        todo[known.gm] = ["resolve" if known.view.round else "begin"]
    if known.requests:
        todo.setdefault(known.gm, []).append("admit")
    return todo


def waiting_for(waiting: Mapping[int, Sequence[Task]]) -> str:
    tasks: dict[str, list[str]] = {}
    for user, todo in waiting.items():
        tasks.setdefault(" Then ".join(_TASKS[task] for task in todo), []).append(mention(user))
    return " ".join(f"{' '.join(users)}: {todo}" for todo, users in tasks.items())


def recap(last_round: Screen | None) -> list[str]:
    if not last_round:
        return []
    first, *rest = last_round.lines or ("",)
    heading = f"**{last_round.title.partition(' · ')[0]}:**"
    return [heading, first, *rest] if first[:1] in MARKS else [f"{heading} {first}", *rest]


def dice_buttons(last_round: Screen | None, label: str) -> list[Button]:
    if not last_round:
        return []
    rows = [row for row in last_round.rows if isinstance(row, tuple)]
    return [Button(label, button.control) for row in rows for button in row]


def board_screen(known: Known, offers: Offers) -> Screen:
    view, events = known.view, known.this_round
    interlude = _interlude(known, events)
    told = interlude.lines if interlude else _this_round(view, events, offers)
    now = [shorten(line, LONGEST_LINE) for line in told]
    if now and known.last_round:
        now = ["", f"**Now:** {now[0]}", *now[1:]]
    where = "single combat" if view.champions else f"{band(view.range)} range"
    footer = [known.title] if known.title else []
    seed = known.seeds[-1]
    if not seed.salt:  # it has yet to roll a die
        footer.append(seal(seed.commitment))
    return Screen(
        f"Round {view.round} · {where}",
        (*recap(known.last_round), *now, *_foot(known, offers)),
        content=waiting_for(offers.waiting),
        footer=" · ".join(footer),
        tone="waiting",
        rows=_rows(known, offers, interlude),
        pings=tuple(offers.waiting),
        picture=view,
    )


def _interlude(known: Known, events: Sequence[e.Event]) -> Interlude | None:
    if known.challenge:
        return challenge_interlude(known.challenge, known.control, not known.concealed)
    if known.exchange is not None:
        duelled = [event for event in events if isinstance(event, e.Duelled)]
        return duel_interlude(known.exchange, duelled, known.control)
    return None


def _this_round(view: View, events: Sequence[e.Event], offers: Offers) -> list[str]:
    foes = {figure.name for figure in view.sides[FOES].figures}
    sides = [side.name for side in view.sides]
    lines = [movement(events, sides)]
    ready: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, e.Recharged) and event.succeeded and event.figure in foes:
            ready.setdefault(event.weapon, []).append(event.figure)
    lines += [
        f"⚠ {roll_call(names)}: {esc(weapon)} is ready."
        for weapon, names in list(ready.items())[:2]
    ]
    lines += [narration(x, sides) for x in events if isinstance(x, e.Parleyed)]
    if offers.decisions:
        lines.append(outlook(offers.decisions[0]))
    edits = edit_lines(events)
    if earlier := edits[:-RECENT_EDITS]:
        lines.append(f"After {count(len(earlier), 'other change')}:")
    return list(filter(None, lines)) + edits[-RECENT_EDITS:]


def _foot(known: Known, offers: Offers) -> list[str]:
    lines = [*goals(known.view), *_filed(offers.filed)]
    if rulings := known.rulings:
        name, text = next(iter(rulings.items()))
        lines.append(f"{esc(name)} tries: {esc(text)}")
    lines += request_lines(known)
    if habits := _habits(known):
        lines.append(shorten(" ".join(habits), LONGEST_LINE))
    if known.settings.timer and known.silent_rounds >= SILENT_ROUNDS:
        lines.append("The timer is paused: nobody answered for two rounds. Any order restarts it.")
    elif known.deadline:
        lines.append(f"{_what_the_timer_does(known)} {countdown(known.deadline)}.")
    return lines


def _what_the_timer_does(known: Known) -> str:
    if known.view.champions:
        return "I pick for the late"
    return "The challenge lapses" if known.challenge else "Missing orders are filled in"


def goals(view: View) -> list[str]:
    lines = []
    for side in view.sides:
        if side.holds:
            left = count(max(side.holds - max(view.round, 1) + 1, 1), "round")
            lines.append(
                f"🎯 {esc(side.name)} must hold for {left}, to the end of round {side.holds}."
            )
        if vital := [figure.name for figure in side.standing if figure.vital]:
            aim = "Keep {} standing" if side is view.sides[PARTY] else "Fell {} to win"
            lines.append(f"🎯 {aim.format(shorten(roll_call(vital), LONGEST_LINE))}.")
    return lines


def _filed(filed: Mapping[str, Intent | None]) -> list[str]:
    told = {name: intent for name, intent in filed.items() if intent}
    if len(told) > ORDERS_SHOWN:
        told = {}
    lines = []
    for name, intent in told.items():
        line = f"✓ {esc(name)}: {brief(intent)}"
        if intent.prospect and intent.is_settled:
            line += f", {odds(intent.prospect)}"
        lines.append(line)
    rest = [name for name in filed if name not in told]
    if rest:
        lines.append(f"✓ {roll_call(rest)}")
    return [shorten(line, LONGEST_LINE) for line in lines]


def _habits(known: Known) -> list[str]:
    groups: dict[str, list[str]] = {}
    for name, seat in known.seats.items():
        if seat.away or seat.standing:
            groups.setdefault("away" if seat.away else f"always {seat.standing}s", []).append(name)
    lines = [f"{roll_call(names)}: {habit}." for habit, names in groups.items()]
    for side, goal in known.standing_ranges.items():
        lines.append(f"{esc(known.view.sides[side].name)}: keeps to {band(goal)} range.")
    return lines


def _rows(known: Known, offers: Offers, interlude: Interlude | None) -> tuple[Row, ...]:
    control = known.control
    buttons = []
    if interlude:
        for_gm = (Button("GM", control.timeless.to("gm")),)
        return (*interlude.rows, for_gm, *request_rows(known))[:ROW_LIMIT]
    if offers.held:
        buttons.append(Button("Resolve this round", control.to("next"), "primary"))
    if known.rulings:
        buttons.append(Button("Rule on it…", control.to("ruling"), "primary"))
    if offers.prospects:
        buttons.append(
            Button(_PLAIN_ORDER[offers.prospects], control.to("order", "attack"), "primary")
        )
        if offers.may_evade and not known.rulings:
            buttons.append(Button("Evade", control.to("order", "evade")))
    buttons.append(Button("Orders…", control.to("panel")))
    buttons += dice_buttons(known.last_round, "Dice")
    buttons.append(Button("GM", control.timeless.to("gm")))
    rows: list[Row] = [*decision_rows(offers.decisions, control), tuple(buttons)]
    if offers.prospects:
        other = Option("Something else…", SOMETHING_ELSE, "Say what you try, and the GM rules")
        rows.append(
            Menu("Or a target, or a special…", control.to("choice"), (*offers.choices, other))
        )
    # With no room left for a request, the GM's panel still has it.
    return (*rows, *request_rows(known))[:ROW_LIMIT]
