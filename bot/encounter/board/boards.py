"""Which screen an encounter shows, and the facts that go on it."""

from bot.encounter.board.choices import decision, figure_choices
from bot.encounter.board.screens.board import Board, Prospects, Task, board_screen
from bot.encounter.board.screens.ending import ending_screen
from bot.encounter.gm.screens.panel import request_lines, request_rows
from bot.encounter.lobby.screens import lobby_screen
from bot.encounter.orders.intents import foresee
from bot.encounter.orders.screens.champions import Interlude, challenge_interlude, duel_interlude
from bot.encounter.state import seats
from bot.encounter.state.pacing import SILENT_ROUNDS
from bot.encounter.state.seats import EncounterFight
from bot.ui.screen import Screen
from poltroon.aacs.events import Duelled
from poltroon.aacs.questions import Question
from poltroon.aacs.state import Encounter, Figure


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
        return (ending_screen if fight.ended else lobby_screen)(fight, view)
    awaited, hidden = seats.awaited(fight), seats.concealed(snapshot)
    acts = {state.named[q.figure or ""]: q for q in awaited if q.topic == "act"}
    # A side's first question offers its stance with its move.
    leading = {q.side: q for q in reversed(awaited) if q.topic in ("move", "stance", "flight")}
    prospects = {figure: _prospects(state, figure, figure.name in hidden) for figure in acts}
    facts = Board(
        view=view,
        control=fight.control,
        last_round=snapshot.last_round,
        events=seats.public_events(snapshot, snapshot.events),
        waiting=tasks(fight, awaited),
        decisions=[decision(snapshot, question) for question in reversed(leading.values())],
        prospects=min(prospects.values(), default=None),
        may_evade=any(prospects[f] != "attack" and "evade" in acts[f].choices for f in acts),
        choices=figure_choices(fight, [figure for figure in acts if figure.name not in hidden]),
        filed={
            figure.name: None
            if seats.is_opposed(snapshot, figure.side)
            else foresee(snapshot, figure.order)
            for figure in seats.seated(snapshot)
            if figure.order and figure.status == "standing"
        },
        seats=snapshot.seats,
        standing_ranges=snapshot.standing_ranges,
        rulings=seats.rulings(snapshot),
        request_lines=request_lines(fight),
        request_rows=request_rows(fight),
        held=not awaited,
        deadline=fight.row.due_at,
        timer_paused=bool(snapshot.settings.timer) and snapshot.silent_rounds >= SILENT_ROUNDS,
        commitment="" if fight.seed.salt else fight.seed.commitment,
        victories=snapshot.settings.victories,
        title=snapshot.title,
        interlude=_interlude(fight),
    )
    return board_screen(facts)


def _interlude(fight: EncounterFight) -> Interlude | None:
    snapshot = fight.snapshot
    if snapshot.challenge:
        return challenge_interlude(snapshot.challenge, fight.control, not seats.concealed(snapshot))
    if duel := snapshot.state.duel:
        events = seats.public_events(snapshot, snapshot.events)
        return duel_interlude(duel, [e for e in events if isinstance(e, Duelled)], fight.control)
    return None


def _prospects(state: Encounter, figure: Figure, is_hidden: bool) -> Prospects:
    if state.sides[figure.side].stance == "poltroon":
        return "running"
    if state.is_surprised(figure.side):
        return "surprised"
    is_idle = state.phase == "orders" and state.range not in figure.stats.best
    return "out of reach" if is_idle and not is_hidden else "attack"
