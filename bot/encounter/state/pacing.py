"""Playing on until a person is needed, and reporting each round that closes."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.duel.odds import stance_solution
from bot.encounter.board.reporting import report_rounds
from bot.encounter.orders import intents
from bot.encounter.state import seats
from bot.encounter.state.update import EncounterUpdate
from poltroon.aacs.doctrine.advice import Advice
from poltroon.aacs.doctrine.autoplay import giving_up, suggest
from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.events import Attacked, Event, Healed
from poltroon.aacs.orders import (
    Act,
    CallOff,
    Declare,
    Flee,
    Move,
    Order,
    Protect,
    Scatter,
    Surrender,
)
from poltroon.aacs.questions import Question, check_act, forbids, pending
from poltroon.aacs.round.manoeuvres import default_order
from poltroon.aacs.round.steps import range_after
from poltroon.aacs.state import Encounter, Figure
from poltroon.aacs.view import View
from poltroon.errors import IllegalOrder
from poltroon.step import Step
from poltroon.swordplay.stance_odds import StanceSolution

SILENT_ROUNDS = 2  # after which the timer pauses
UNASKED_ROUNDS = 5  # that standing orders may play in a row


def _is_legal(state: Encounter, order: Act) -> bool:
    """An early order that the round has overtaken is left for the rules to overrule."""
    with suppress(IllegalOrder):
        check_act(state, state.named[order.figure], order)
        return True
    return False


class Pacer:
    def __init__(self, update: EncounterUpdate) -> None:
        self.update, self.fight, self.snapshot = update, update.fight, update.snapshot
        self.state, self.fill = update.state, update.fill
        self.first_step = self.snapshot.round_step
        self.mixes: StanceSolution | None = None
        self.closed: list[tuple[list[Event], View]] = []

    async def run(self) -> None:
        state = self.state
        if state.duel and state.duel.stances and not state.ending:
            self.mixes = await stance_solution(self.update.caller, state.duel)
        while state.phase == "start" or (state.phase != "over" and self._step()):
            if state.phase != "start":
                continue
            alone = self.fill == "fight" or not self._has_people()
            if alone and state.round >= state.round_limit:
                self.update.play(CallOff("draw"))
            else:
                self._close_round()
                self.update.play(Step())
                if len(self.closed) > 1:
                    await asyncio.sleep(0)  # a long fight must not hold up other tables
        if state.phase == "over":
            self._close_round()
        if self.closed:
            report_rounds(self.update, self.closed, self.first_step)

    def _step(self) -> bool:
        """Play one step, unless it must wait."""
        if self.snapshot.parley or self.snapshot.challenge:
            return False
        if ending := self._giving_up():
            self.update.play(ending)
            return True
        questions = pending(self.state)
        awaited = seats.awaited(self.fight, questions)
        if self._must_wait(awaited):
            return False
        if (duel := self.state.duel) and self.mixes:
            for question in questions:
                self.update.play(self.mixes.pick(duel, question.side))
        orders = [] if duel else list(self._answers(questions))
        if self.fill == "wait":
            orders += [order for question in awaited for order in self._rest_of_the_tap(question)]
        if self._is_held():
            # The timer answers for the players, and leaves the rest for the GM.
            late = {question.figure for question in awaited}
            orders = [order for order in orders if isinstance(order, Act) and order.figure in late]
        for order in orders:
            self.update.play(order)
        if self._is_held():
            return False
        if self.update.caller.interaction is None:
            for seat in self.snapshot.seats.values():
                seat.missed = seat.missed or seat.user in awaited.values() or None
        for event in self.update.play(Step()):
            # The rules wake a figure behind the guards, which is for that round only.
            if isinstance(event, Healed) and event.revived and self.state.phase != "over":
                self._back_in_line(self.state.named[event.target])
            elif isinstance(event, Attacked) and event.damage and event.damage.ward:
                self.snapshot.warded |= {event.target} & seats.concealed(self.snapshot)
        if awaited and self.fill == "wait":
            self.fill = "nothing"
        return True

    def _back_in_line(self, figure: Figure) -> None:
        if (
            figure.protection is None
            and figure.status == "standing"
            and figure.name in self.snapshot.seats
        ):
            self.update.play(Protect(figure.name, False))

    def _giving_up(self) -> Surrender | Scatter | None:
        led = {f.side for f in seats.seated(self.snapshot)} | self.snapshot.settings.led_by_gm
        endings = (giving_up(self.state, side) for side in {seats.PARTY, seats.FOES} - led)
        return next(filter(None, endings), None)

    @property
    def _is_forced(self) -> bool:
        """Someone has asked for the round to be resolved, whatever it is waiting for."""
        return self.fill != "nothing" and self.update.caller.interaction is not None

    def _is_held(self) -> bool:
        needs_gm = self.snapshot.settings.hold or bool(seats.rulings(self.snapshot))
        return needs_gm and self.state.phase == "orders" and not self._is_forced

    def _must_wait(self, awaited: dict[Question, int]) -> bool:
        if self._is_forced:
            return False
        if awaited:
            return self.fill == "nothing"
        return self.state.phase == "orders" and not (
            self.snapshot.heard or self._may_play_unasked()
        )

    def _has_people(self) -> bool:
        standing = [f for f in seats.seated(self.snapshot) if f.status == "standing"]
        return bool(self.snapshot.settings.led_by_gm) or any(
            not self.snapshot.seats[f.name].away for f in standing
        )

    def _may_play_unasked(self) -> bool:
        """Whether to resolve a round in which nobody was asked anything."""
        if self._has_people():
            return len(self.closed) < UNASKED_ROUNDS
        # Once every player is out, their allies finish the fight. If they are only away, it waits.
        played = seats.seated(self.snapshot)
        return bool(played) and not any(figure.status == "standing" for figure in played)

    def _answers(self, questions: list[Question]) -> Iterator[Order]:
        if self.state.phase == "orders":
            asked = {question.figure for question in questions}
            for side in (seats.PARTY, seats.FOES):
                yield from self._figure_orders(side, asked)
            return
        for question in questions:
            if question.side in self.snapshot.standing_ranges:
                yield self._towards(question, self.snapshot.standing_ranges[question.side])
            else:
                yield from suggest(self.state, question.side)

    def _rest_of_the_tap(self, question: Question) -> Iterator[Order]:
        """A leader who let the timer run out is not waited for twice in one round."""
        side = self.state.sides[question.side]
        if question.topic == "move" and side.will_declare is None:
            yield Declare(question.side, Outlook(self.state, question.side).move()[1])
        elif question.topic == "stance" and side.will_flee is None:
            yield Flee(question.side, False)

    def _figure_orders(self, side: int, asked: Collection[str | None]) -> Iterator[Act]:
        snapshot, advice = self.snapshot, intents.advice_for(self.snapshot, side)
        standing = self.state.sides[side].standing
        for early in (figure.order for figure in standing if figure.order):
            if (order := intents.completed(snapshot, early, advice)) != early and _is_legal(
                self.state, order
            ):
                yield order
        for act in suggest(self.state, side) if any(not f.order for f in standing) else ():
            if isinstance(act, Act):
                yield self._in_their_stead(act, act.figure in asked, advice)

    def _in_their_stead(self, suggested: Act, asked: bool, advice: Advice) -> Act:
        """A player who is here keeps their choices and specials, unless it is all resolved."""
        seat, figure = self.snapshot.seats.get(suggested.figure), self.state.named[suggested.figure]
        if seat is None or seat.away or (self.fill == "fight" and not seat.standing):
            return suggested
        usual = default_order(self.state, figure)
        if usual.action == "carry":
            return usual
        if seat.standing and not forbids(self.state, figure.side, seat.standing):
            return intents.completed(self.snapshot, Act(figure.name, seat.standing), advice)
        is_special = any(weapon.name == suggested.weapon for weapon in figure.stats.specials)
        has_chosen = seat.standing or intents.chosen_target(self.snapshot, figure)
        if asked and not (is_special or has_chosen or suggested.target in advice.concealed):
            return replace(suggested, shelter=False)
        return intents.completed(self.snapshot, Act(figure.name), advice)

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
        snapshot = self.snapshot
        self.closed.append(
            (seats.public_events(snapshot, snapshot.events), seats.public_view(snapshot))
        )
        if self.update.caller.interaction is None and len(self.closed) == 1:
            snapshot.silent_rounds = 0 if snapshot.heard else snapshot.silent_rounds + 1
        snapshot.events, snapshot.heard, snapshot.round_step = [], False, self.update.step
        if self.fill != "fight":
            self.fill = "nothing"
