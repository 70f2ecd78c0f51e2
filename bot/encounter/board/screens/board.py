"""The board: last round's account, the picture of how things stand, and what can be chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.encounter.board.screens.account import MARKS
from bot.encounter.board.screens.narration import edit_lines, movement, narration
from bot.encounter.orders.screens.champions import Interlude
from bot.encounter.orders.screens.intents import Intent, brief, odds
from bot.encounter.orders.screens.leading import Decision, decision_rows, outlook
from bot.fights.screens import seal
from bot.fights.snapshots import Seat
from bot.ui.screen import ROW_LIMIT, Button, Control, Menu, Option, Row, Screen, shorten
from bot.ui.words import band, count, countdown, esc, mention, roll_call
from poltroon.aacs import events as e
from poltroon.aacs.questions import Topic
from poltroon.aacs.view import View

RECENT_EDITS, ORDERS_SHOWN, LONGEST_LINE = 3, 4, 200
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
class Board:
    view: View
    control: Control
    last_round: Screen | None
    events: Sequence[e.Event]  # of this round, so far
    waiting: Mapping[int, Sequence[Task]]  # by user
    decisions: Sequence[Decision]
    prospects: Prospects | None  # None if no figure awaits an order
    may_evade: bool
    choices: Sequence[Option]
    filed: Mapping[str, Intent | None]  # None where the other side must not see it
    seats: Mapping[str, Seat]
    standing_ranges: Mapping[int, int]
    rulings: Sequence[tuple[str, str]]
    request_lines: Sequence[str]
    request_rows: Sequence[Row]
    held: bool
    deadline: float | None
    timer_paused: bool
    commitment: str  # shown until its seed has rolled a die
    victories: int
    title: str
    interlude: Interlude | None


def waiting_for(waiting: Mapping[int, Sequence[Task]]) -> str:
    tasks: dict[str, list[str]] = {}
    for user, todo in waiting.items():
        tasks.setdefault(" Then ".join(_TASKS[task] for task in todo), []).append(mention(user))
    return " ".join(f"{' '.join(users)}: {todo}" for todo, users in tasks.items())


def run_so_far(victories: int) -> str:
    return f"Fight {victories + 1} of this run" if victories else ""


def recap(last_round: Screen | None) -> list[str]:
    if not last_round:
        return []
    first, *rest = last_round.lines or ("",)
    heading = f"**{last_round.title.partition(' · ')[0]}:**"
    return [heading, first, *rest] if first[:1] in MARKS else [f"{heading} {first}", *rest]


def dice_buttons(last_round: Screen | None, label: str) -> list[Button]:
    rows = last_round.rows if last_round else ()
    return [
        Button(label, button.control) for row in rows if isinstance(row, tuple) for button in row
    ]


def board_screen(board: Board) -> Screen:
    view, now = board.view, [shorten(line, LONGEST_LINE) for line in _this_round(board)]
    if now and board.last_round:
        now = ["", f"**Now:** {now[0]}", *now[1:]]
    return Screen(
        f"Round {view.round} · "
        + ("single combat" if view.champions else f"{band(view.range)} range"),
        (*recap(board.last_round), *now, *_foot(board)),
        content=waiting_for(board.waiting),
        footer=" · ".join(
            filter(None, (board.title, run_so_far(board.victories), seal(board.commitment)))
        ),
        tone="waiting",
        rows=_rows(board),
        pings=tuple(board.waiting),
        picture=view,
    )


def _this_round(board: Board) -> list[str]:
    if board.interlude:
        return list(board.interlude.lines)
    foes = {figure.name for figure in board.view.sides[1].figures}
    sides = [side.name for side in board.view.sides]
    lines = [movement(board.events, sides)]
    ready: dict[str, list[str]] = {}
    for event in board.events:
        if isinstance(event, e.Recharged) and event.succeeded and event.figure in foes:
            ready.setdefault(event.weapon, []).append(event.figure)
    lines += [
        f"⚠ {roll_call(names)}: {esc(weapon)} is ready."
        for weapon, names in list(ready.items())[:2]
    ]
    lines += [narration(x, sides) for x in board.events if isinstance(x, e.Parleyed)]
    lines += [outlook(decision) for decision in board.decisions[:1]]
    edits = edit_lines(board.events)
    if earlier := edits[:-RECENT_EDITS]:
        lines.append(f"After {count(len(earlier), 'other change')}:")
    return list(filter(None, lines)) + edits[-RECENT_EDITS:]


def _foot(board: Board) -> list[str]:
    lines = [*goals(board.view), *_filed(board.filed)]
    lines += [f"{esc(name)} tries: {esc(text)}" for name, text in board.rulings[:1]]
    lines += board.request_lines
    lines += [f"{shorten(' '.join(habits), LONGEST_LINE)}"] if (habits := _habits(board)) else []
    if board.timer_paused:
        lines.append("The timer is paused: nobody answered for two rounds. Any order restarts it.")
    elif board.deadline and board.interlude:
        late = "I pick for the late" if board.view.champions else "The challenge lapses"
        lines.append(f"{late} {countdown(board.deadline)}.")
    elif board.deadline:
        lines.append(f"Missing orders are filled in {countdown(board.deadline)}.")
    return lines


def goals(view: View) -> list[str]:
    lines = []
    for side in view.sides:
        if side.holds:
            left = count(max(side.holds - max(view.round, 1) + 1, 1), "round")
            lines.append(
                f"🎯 {esc(side.name)} must hold for {left}, to the end of round {side.holds}."
            )
        if vital := [figure.name for figure in side.standing if figure.vital]:
            aim = "Keep {} standing" if side is view.sides[0] else "Fell {} to win"
            lines.append(f"🎯 {aim.format(shorten(roll_call(vital), LONGEST_LINE))}.")
    return lines


def _filed(filed: Mapping[str, Intent | None]) -> list[str]:
    told = {name: intent for name, intent in filed.items() if intent}
    if len(told) > ORDERS_SHOWN:
        told = {}
    lines = [
        f"✓ {esc(name)}: {brief(intent)}"
        + (f", {odds(intent.prospect)}" if intent.prospect and intent.is_settled else "")
        for name, intent in told.items()
    ]
    rest = [name for name in filed if name not in told]
    return [
        shorten(line, LONGEST_LINE) for line in lines + ([f"✓ {roll_call(rest)}"] if rest else [])
    ]


def _habits(board: Board) -> list[str]:
    groups: dict[str, list[str]] = {}
    for name, seat in board.seats.items():
        if seat.away or seat.standing:
            groups.setdefault("away" if seat.away else f"always {seat.standing}s", []).append(name)
    return [f"{roll_call(names)}: {habit}." for habit, names in groups.items()] + [
        f"{esc(board.view.sides[side].name)}: keeps to {band(goal)} range."
        for side, goal in board.standing_ranges.items()
    ]


def _rows(board: Board) -> tuple[Row, ...]:
    control, buttons = board.control, []
    if board.interlude:
        for_gm = (Button("GM", control.timeless.to("gm")),)
        return (*board.interlude.rows, for_gm, *board.request_rows)[:ROW_LIMIT]
    if board.held:
        buttons.append(Button("Resolve this round", control.to("next"), "primary"))
    if board.rulings:
        buttons.append(Button("Rule on it…", control.to("ruling"), "primary"))
    if board.prospects:
        buttons.append(
            Button(_PLAIN_ORDER[board.prospects], control.to("order", "attack"), "primary")
        )
        if board.may_evade and not board.rulings:
            buttons.append(Button("Evade", control.to("order", "evade")))
    buttons.append(Button("Orders…", control.to("panel")))
    buttons += dice_buttons(board.last_round, "Dice")
    buttons.append(Button("GM", control.timeless.to("gm")))
    rows: list[Row] = [*decision_rows(board.decisions, control), tuple(buttons)]
    if board.prospects:
        other = Option("Something else…", SOMETHING_ELSE, "Say what you try, and the GM rules")
        rows.append(
            Menu("Or a target, or a special…", control.to("choice"), (*board.choices, other))
        )
    # With no room left for a request, the GM's panel still has it.
    return (*rows, *board.request_rows)[:ROW_LIMIT]
