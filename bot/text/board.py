"""The board: where a round stands, whom it waits for, and what they can choose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.text import report
from bot.text.leading import Decision, decision_rows, legend
from bot.text.screen import BODY_LIMIT, Button, Control, Row, Screen, body_size, shorten
from bot.text.words import band, count, countdown, esc, listed, mention, roll_call, signed, track
from poltroon.aacs.events import Event
from poltroon.aacs.view import FigureView, SideView, View

RECENT_EDITS = 3


@dataclass(frozen=True)
class Board:
    view: View
    control: Control
    events: Sequence[Event]  # of this round, so far
    waiting: Mapping[int, Sequence[str]]  # what each user is yet to do
    decisions: Sequence[Decision] = ()
    to_act: frozenset[str] = frozenset()  # figures that await a person's order
    out_of_reach: frozenset[str] = frozenset()
    may_evade: bool = False
    notes: Mapping[str, str] = field(default_factory=dict)  # away, or standing orders
    rulings: Sequence[tuple[str, str]] = ()
    held: bool = False
    deadline: float | None = None
    timer_paused: bool = False
    commitment: str = ""  # shown until its seed has rolled a die


def waiting_for(waiting: Mapping[int, Sequence[str]]) -> str:
    tasks: dict[str, list[str]] = {}
    for user, todo in waiting.items():
        tasks.setdefault(listed(todo), []).append(mention(user))
    return (
        "Waiting for "
        + "; ".join(f"{' '.join(users)} to {todo}" for todo, users in tasks.items())
        + "."
    )


def seal(commitment: str) -> str:
    return f"Dice sealed, SHA-256 {commitment}" if commitment else ""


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
        waiting_for(board.waiting),
        seal(board.commitment),
        "waiting",
        _rows(board),
        tuple(board.waiting),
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
    if board.timer_paused:
        lines.append("The timer is paused: nobody answered for two rounds. Any order restarts it.")
    elif board.deadline:
        lines.append(f"Missing orders are filled in {countdown(board.deadline)}.")
    return ["", *lines] if lines else []


def _side(board: Board, number: int, brevity: int) -> list[str]:
    side = board.view.sides[number]
    lines = [f"**{esc(side.name)}** · {len(side.standing)} standing"]
    lines += [_figure(board, figure, brevity) for figure in side.standing]
    for status, word in report.STATUS.items():
        gone = [_name(f, brevity) for f in side.figures if f.status == status != "standing"]
        lines += [f"{word.capitalize()}: {roll_call(gone)}"] if gone else []
    return lines + _warning(side, board.view.sides[1 - number])


def _name(figure: FigureView, brevity: int) -> str:
    name = figure.name
    return name if brevity < 2 or len(name) <= 14 else f"{name[:10]}…{name[-3:]}"


def _figure(board: Board, figure: FigureView, brevity: int) -> str:
    mark = "⏳ " if figure.name in board.to_act else "✓ " if figure.ready else ""
    tags = ["leader"] * figure.leader + ["protected"] * (figure.role == "protected")
    if not brevity:
        tags += ["out of reach"] * (figure.name in board.out_of_reach)
        tags += [f"{esc(item)} ×{left}" for item, left in figure.supplies]
        tags += [
            f"{signed(boon.value)} {esc(boon.name)}, {count(boon.rounds, 'round')}"
            for boon in figure.boons
        ]
        tags += [f"carrying {esc(figure.carrying)}"] if figure.carrying else []
        tags += [board.notes[figure.name]] if figure.name in board.notes else []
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
    return (*decision_rows(board.decisions, control), tuple(buttons))
