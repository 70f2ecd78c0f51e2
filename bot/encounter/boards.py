"""Which screen an encounter shows, and the facts that go on it."""

from bot.encounter import seats
from bot.encounter.choices import decision
from bot.encounter.pacing import SILENT_ROUNDS
from bot.encounter.screens.board import Board, Task, board_screen
from bot.encounter.screens.gm import request_lines, request_rows
from bot.encounter.screens.lobby import lobby_screen, summary_screen
from bot.encounter.seats import EncounterFight
from bot.ui.screen import Screen
from poltroon.aacs.questions import Question


def tasks(fight: EncounterFight, awaited: dict[Question, int]) -> dict[int, list[Task]]:
    """What each person is yet to do."""
    gm, todo = fight.row.owner_id, dict[int, list[Task]]()
    for topic, user in dict.fromkeys((question.topic, user) for question, user in awaited.items()):
        todo.setdefault(user, []).append(topic)
    if not awaited:
        todo[gm] = ["resolve" if fight.snapshot.state.round else "begin"]
    if fight.snapshot.requests:
        todo.setdefault(gm, []).append("admit")
    return todo


def board(fight: EncounterFight) -> Screen:
    snapshot, state, view = fight.snapshot, fight.snapshot.state, seats.public_view(fight.snapshot)
    if fight.ended or not state.round:
        return (summary_screen if fight.ended else lobby_screen)(
            fight, view, seats.players(snapshot)
        )
    awaited = seats.awaited(fight)
    acts = {q.figure or "": q for q in awaited if q.topic == "act"}
    visible = set(acts) - seats.concealed(snapshot) if state.phase == "orders" else set()
    idle = frozenset(name for name in visible if state.range not in state.named[name].stats.best)
    # A side's first question offers its stance with its move.
    leading = {q.side: q for q in reversed(awaited) if q.figure is None}
    facts = Board(
        view=view,
        control=fight.control,
        events=seats.public_events(snapshot, snapshot.events),
        waiting=tasks(fight, awaited),
        decisions=[decision(snapshot, question) for question in reversed(leading.values())],
        to_act=frozenset(acts),
        out_of_reach=idle,
        may_evade=any("evade" in acts[name].choices for name in idle),
        seats=snapshot.seats,
        standing_ranges=snapshot.standing_ranges,
        rulings=seats.rulings(snapshot),
        request_lines=request_lines(fight),
        request_rows=request_rows(fight),
        held=not awaited,
        deadline=fight.row.due_at,
        timer_paused=bool(snapshot.settings.timer) and snapshot.silent_rounds >= SILENT_ROUNDS,
        commitment="" if fight.seed.salt else fight.seed.commitment,
    )
    return board_screen(facts)
