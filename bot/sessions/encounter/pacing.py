"""Playing on until a person is needed, and reporting each round that closes."""

from collections.abc import Iterator
from typing import Literal

from bot.sessions.encounter import seats
from bot.sessions.fight import Action
from bot.tables import EncounterTable
from bot.text import report
from bot.text.screen import BODY_LIMIT, Button, Control, Screen, paginate
from poltroon.aacs.autoplay import suggest
from poltroon.aacs.engine import EncounterMove
from poltroon.aacs.events import Event
from poltroon.aacs.leading import Outlook
from poltroon.aacs.manoeuvres import default_order
from poltroon.aacs.orders import Act, CallOff, Declare, Flee, Move, Order
from poltroon.aacs.questions import Question, forbids, pending
from poltroon.aacs.rounds import range_after
from poltroon.aacs.view import View
from poltroon.moves import Step

# How far the bot answers for people: not at all, this wait, this round, or to the end.
Fill = Literal["nothing", "wait", "round", "fight"]

UNASKED_ROUNDS = 5  # that standing orders may play in a row


def record(action: Action[EncounterTable], move: EncounterMove) -> None:
    """Play a move, and keep its events for the round's report."""
    action.table.events += [event for event in action.play(move) if isinstance(event, Event)]


def dice_button(fight: int, steps: tuple[int, int], rounds: tuple[int, int]) -> Control:
    return Control("dice", fight, "", tuple(map(str, (*steps, *rounds))))


class Pacer:
    def __init__(self, action: Action[EncounterTable], fill: Fill) -> None:
        self.action, self.fight, self.table = action, action.fight, action.table
        self.state = self.table.state
        self.fill = fill
        self.first_step = self.table.round_step
        self.closed: list[tuple[list[Event], View]] = []

    def run(self) -> None:
        state = self.state
        while state.phase != "over" and self._step():
            if state.phase != "start":
                continue
            alone = self.fill == "fight" or not self._has_people()
            if alone and state.round >= state.rules.encounter.round_limit:
                record(self.action, CallOff("draw"))
            else:
                self._close_round()
                record(self.action, Step())
        if state.phase == "over":
            self._close_round()
        if self.closed:
            self.fight.backlog += self._reports()

    def _step(self) -> bool:
        """Play one step, unless it must wait."""
        questions = pending(self.state)
        awaited = seats.awaited(self.fight, questions)
        if self._must_wait(awaited):
            return False
        orders = list(self._answers(questions))
        if self.fill == "wait":
            orders += [order for question in awaited for order in self._rest_of_the_tap(question)]
        if self._is_held():
            # The timer answers for the players, and leaves the foes for the GM.
            late = {question.figure for question in awaited}
            orders = [order for order in orders if isinstance(order, Act) and order.figure in late]
        for order in orders:
            record(self.action, order)
        if self._is_held():
            return False
        record(self.action, Step())
        if awaited and self.fill == "wait":
            self.fill = "nothing"
        return True

    @property
    def _is_forced(self) -> bool:
        """Someone has asked for the round to be resolved, whatever it is waiting for."""
        return self.fill != "nothing" and self.action.caller.interaction is not None

    def _is_held(self) -> bool:
        return self.table.hold and self.state.phase == "orders" and not self._is_forced

    def _must_wait(self, awaited: dict[Question, int]) -> bool:
        if self._is_forced:
            return False
        if awaited:
            return self.fill == "nothing" or any(q.topic == "ruling" for q in awaited)
        return self.state.phase == "orders" and not (self.table.heard or self._may_play_unasked())

    def _has_people(self) -> bool:
        standing = [f for f in seats.seated(self.table) if f.status == "standing"]
        return bool(self.table.led_by_gm) or any(
            not self.table.seats[f.name].away for f in standing
        )

    def _may_play_unasked(self) -> bool:
        """Whether to resolve a round in which nobody was asked anything."""
        if self._has_people():
            return len(self.closed) < UNASKED_ROUNDS
        # Once every player is out, their allies finish the fight. If they are only away, it waits.
        played = seats.seated(self.table)
        return bool(played) and not any(figure.status == "standing" for figure in played)

    def _answers(self, questions: list[Question]) -> Iterator[Order]:
        if self.state.phase == "orders":
            asked = {question.figure for question in questions}
            for side in (seats.PARTY, seats.FOES):
                acts = (order for order in suggest(self.state, side) if isinstance(order, Act))
                yield from (self._figure_order(act, act.figure in asked) for act in acts)
            return
        for question in questions:
            if question.side in self.table.standing_ranges:
                yield self._towards(question, self.table.standing_ranges[question.side])
            else:
                yield from suggest(self.state, question.side)

    def _rest_of_the_tap(self, question: Question) -> Iterator[Order]:
        """A leader who let the timer run out is not waited for twice in one round."""
        side = self.state.sides[question.side]
        if question.topic == "move" and side.will_declare is None:
            yield Declare(question.side, Outlook(self.state, question.side).move()[1])
        elif question.topic == "stance" and side.will_flee is None:
            yield Flee(question.side, False)

    def _figure_order(self, suggested: Act, asked: bool) -> Act:
        seat, figure = self.table.seats.get(suggested.figure), self.state.named[suggested.figure]
        if seat is None or seat.away:
            return suggested
        usual = default_order(self.state, figure)
        if seat.standing and not forbids(self.state, figure.side, seat.standing):
            usual.action = seat.standing if usual.action == "attack" else usual.action
            return usual
        return suggested if asked and not (seat.standing or usual.target) else usual

    def _towards(self, question: Question, goal: int) -> Order:
        state, side = self.state, question.side
        if question.topic == "move":
            return Move(
                side, "close" if state.range > goal else "open" if state.range < goal else "hold"
            )
        if question.topic == "flight":
            return Flee(side, False)
        short = range_after(state.range, "stand", state.sides[1 - side].stance or "stand") > goal
        return Declare(side, "charge" if short else "stand")

    def _close_round(self) -> None:
        table = self.table
        self.closed.append((seats.public_events(table, table.events), seats.public_view(table)))
        if self.action.caller.interaction is None and len(self.closed) == 1:
            table.silent_rounds = 0 if table.heard else table.silent_rounds + 1
        table.events, table.heard, table.round_step = [], False, self.action.step
        if self.fill != "fight":
            self.fill = "nothing"

    def _reports(self) -> list[Screen]:
        """The first and last rounds in full, and a line for each between."""
        first, *later = self.closed
        screens = self._report(*first)
        if between := later[:-1]:
            lines = [report.digest(view.round, events) for events, view in between]
            rounds = between[0][1].round, between[-1][1].round
            title = f"Round {rounds[0]}" + (f" to {rounds[1]}" if len(between) > 1 else "")
            screens += self._screens(title, lines, rounds, None)
        return screens + self._report(*later[-1]) if later else screens

    def _report(self, events: list[Event], view: View) -> list[Screen]:
        lines = report.account(events, view, self.table.seats)
        return self._screens(report.title(view), lines, (view.round, view.round), view)

    def _screens(
        self, title: str, lines: list[str], rounds: tuple[int, int], picture: View | None
    ) -> list[Screen]:
        *earlier, last = paginate(lines, BODY_LIMIT)
        dice = dice_button(self.fight.row.id, (self.first_step, self.action.step), rounds)
        return [
            *(Screen(title, page, tone="report") for page in earlier),
            Screen(
                title, last, tone="report", rows=((Button("Show dice", dice),),), picture=picture
            ),
        ]
