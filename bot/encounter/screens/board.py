"""The board: where a round stands, whom it waits for, and what they can choose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.encounter.screens import report
from bot.encounter.screens.leading import Decision, decision_rows, legend
from bot.fights.screens import seal
from bot.fights.snapshots import Seat
from bot.ui.screen import BODY_LIMIT, ROW_LIMIT, Button, Control, Row, Screen, body_size, shorten
from bot.ui.words import band, count, countdown, esc, listed, mention, roll_call, signed, track
from poltroon.aacs.events import Event
from poltroon.aacs.questions import Topic
from poltroon.aacs.view import FigureView, SideView, View

RECENT_EDITS = 3

Task = Literal[Topic, "resolve", "begin", "admit"]
_TASKS: dict[Task, str] = {
    "move": "move",
    "stance": "declare",
    "flight": "flee or stay",
    "act": "give orders",
    "ruling": "rule on an action",
    "resolve": "resolve the round",
    "begin": "press Begin",
    "admit": "answer a request to join",
}


@dataclass(frozen=True, kw_only=True)
class Board:
    view: View
    control: Control
    events: Sequence[Event]  # of this round, so far
    waiting: Mapping[int, Sequence[Task]]  # by user
    decisions: Sequence[Decision]
    to_act: frozenset[str]  # figures that await a person's order
    out_of_reach: frozenset[str]
    may_evade: bool
    seats: Mapping[str, Seat]
    standing_ranges: Mapping[int, int]
    rulings: Sequence[tuple[str, str]]
    request_lines: Sequence[str]
    request_rows: Sequence[Row]
    held: bool
    deadline: float | None
    timer_paused: bool
    commitment: str  # shown until its seed has rolled a die


def waiting_for(waiting: Mapping[int, Sequence[Task]]) -> str:
    tasks: dict[str, list[str]] = {}
    for user, todo in waiting.items():
        tasks.setdefault(listed(_TASKS[task] for task in todo), []).append(mention(user))
    clauses = (f"{' '.join(users)} to {todo}" for todo, users in tasks.items())
    return f"Waiting for {'; '.join(clauses)}."


def board_screen(board: Board) -> Screen:
    view = board.view
    head, foot = _head(board), _foot(board)
    # The longest names at 30 a side need the briefer forms.
    for brevity in range(3):
        sides = [line for n in (0, 1) for line in ("", *_side(board, n, brevity))]
        if body_size(lines := (*head, *sides, *foot)) <= BODY_LIMIT:
            break
    return Screen(
        f"Round {view.round} · {band(view.range)} range",
        lines,
        content=waiting_for(board.waiting),
        footer=seal(board.commitment),
        tone="waiting",
        rows=_rows(board),
        pings=tuple(board.waiting),
    )


def _head(board: Board) -> list[str]:
    view = board.view
    sides = [side.name for side in view.sides]
    so_far = report.movement(board.events, sides)
    if view.phase == "move":
        so_far = f"{so_far} {esc(sides[view.moving])} won the initiative.".strip()
    edits = [shorten(line, 200) for line in report.edit_lines(board.events)[-RECENT_EDITS:]]
    return [track(view.range), so_far, *edits]


def _foot(board: Board) -> list[str]:
    lines = legend(board.decisions)
    lines += [f"{esc(name)} tries: {esc(text)}" for name, text in board.rulings[:1]]
    lines += board.request_lines
    if board.timer_paused:
        lines.append("The timer is paused: nobody answered for two rounds. Any order restarts it.")
    elif board.deadline:
        lines.append(f"Missing orders are filled in {countdown(board.deadline)}.")
    return ["", *lines] if lines else []


def _side(board: Board, number: int, brevity: int) -> list[str]:
    side = board.view.sides[number]
    lines = [f"**{esc(side.name)}** · {len(side.standing)} standing"]
    lines += [_figure(board, number, figure, brevity) for figure in side.standing]
    for status, word in report.STATUS.items():
        gone = [_name(f, brevity) for f in side.figures if f.status == status != "standing"]
        lines += [f"{word.capitalize()}: {roll_call(gone)}"] if gone else []
    return lines + _warning(side, board.view.sides[1 - number])


def _name(figure: FigureView, brevity: int) -> str:
    name = figure.name
    return name if brevity < 2 or len(name) <= 14 else f"{name[:10]}…{name[-3:]}"


def _figure(board: Board, side: int, figure: FigureView, brevity: int) -> str:
    mark = "⏳ " if figure.name in board.to_act else "✓ " if figure.ready else ""
    tags = ["leader"] if figure.leader else []
    tags += ["protected"] if figure.role == "protected" else []
    if not brevity:
        tags += ["out of reach"] if figure.name in board.out_of_reach else []
        tags += [f"{esc(item)} ×{left}" for item, left in figure.supplies]
        for boon in figure.boons:
            tags.append(f"{signed(boon.value)} {esc(boon.name)}, {count(boon.rounds, 'round')}")
        tags += [f"carrying {esc(figure.carrying)}"] if figure.carrying else []
        if (seat := board.seats.get(figure.name)) and (seat.away or seat.standing):
            tags.append("away" if seat.away else f"always {seat.standing}s")
        if figure.leader and side in board.standing_ranges:
            tags.append(f"keeps to {band(board.standing_ranges[side])} range")
    return " · ".join([f"{mark}{esc(_name(figure, brevity))} {report.health(figure)}", *tags])


def _warning(side: SideView, foe: SideView) -> list[str]:
    guards = sum(figure.role == "guard" for figure in side.standing)
    if guards == len(side.standing) or guards >= len(foe.standing):
        return []
    return [f"⚠ {count(guards, 'guard')} against {len(foe.standing)}: protection may not hold"]


def _rows(board: Board) -> tuple[Row, ...]:
    control = board.control
    buttons = []
    if board.held:
        buttons.append(Button("Resolve the round", control.to("next"), "primary"))
    if board.rulings:
        buttons.append(Button("Rule on it…", control.to("ruling"), "primary"))
    if board.to_act:
        idle = board.to_act <= board.out_of_reach
        label = "Attack (none in reach: wait)" if idle else "Attack"
        buttons.append(Button(label, control.to("order", "attack"), "primary"))
        if board.may_evade and not board.rulings:
            buttons.append(Button("Evade: harder to hit", control.to("order", "evade")))
    buttons.append(Button("Orders…", control.to("panel")))
    if board.to_act:
        buttons.append(Button("Other…", control.to("write", "other")))
    buttons.append(Button("GM", control.timeless.to("gm")))
    # With no room left for a request, the GM's panel still has it.
    return (*decision_rows(board.decisions, control), tuple(buttons), *board.request_rows)[
        :ROW_LIMIT
    ]
