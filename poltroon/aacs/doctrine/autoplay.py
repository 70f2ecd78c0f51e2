"""The bot's suggestions, and fights that it plays alone."""

from collections.abc import Callable, Iterator, Sequence

from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.doctrine.planner import Planner
from poltroon.aacs.orders import (
    Act,
    CallOff,
    Challenge,
    Declare,
    Flee,
    Move,
    Order,
    Scatter,
    Surrender,
)
from poltroon.aacs.questions import Question, pending
from poltroon.aacs.scenario import SideScript, scripted_duel
from poltroon.aacs.state import Encounter
from poltroon.sides import FOES, PARTY, SIDES, Side
from poltroon.step import Step

CORNERED = 3  # the range from which there is no outrunning the foe


def suggest(state: Encounter, side: Side | int) -> list[Order]:
    """What the side's doctrine would order for the next step, where nothing is filed."""
    side = Side(side)
    if state.phase == "orders":
        return _unfiled(state, Planner(state, side).orders())
    if state.phase == "duel":
        return []
    return [_answer(state, question) for question in pending(state) if question.side == side]


def _unfiled(state: Encounter, acts: list[Act]) -> list[Order]:
    return [act for act in acts if state.named[act.figure].order is None]


def _answer(state: Encounter, question: Question) -> Order:
    side = question.side
    outlook = Outlook(state, question.side)
    if question.topic == "move":
        direction, _ = outlook.move()
        return Move(side, direction)
    if question.topic == "flight":
        return Flee(side, outlook.running)
    return Declare(side, outlook.stance())


def giving_up(state: Encounter, number: Side) -> Surrender | Scatter | None:
    """How a steady side gives up, if its morale has failed with over half of it down."""
    force = state.sides[number]
    if not force.broken or state.phase != "move" or force.temper_now != "steady" or force.helpless:
        return None
    if force.share_down <= 0.5 or force.coming or force.holds:
        return None
    return Surrender(number) if force.can_talk and state.range <= CORNERED else Scatter(number)


def _scripted(
    state: Encounter, scripts: tuple[SideScript, SideScript]
) -> Iterator[Order | Challenge]:
    if duel := scripted_duel(state, scripts):
        yield duel
        return
    for side in SIDES:
        yield from scripts[side].orders(state, side)


def autoplay(
    state: Encounter,
    script: Sequence[tuple[SideScript, SideScript]] = (),
    last_round: int | None = None,
    naive: bool = False,
    must_stop: Callable[[], bool] | None = None,
) -> Iterator[Order | Step | CallOff | Surrender | Scatter | Challenge]:
    """The inputs of a fight led by a script, then by the bot. Apply each before taking the next.

    A naive first side only ever presses the first button: it takes the suggested move, and attacks.
    `must_stop` is asked before each round whether the fight has grown too large.
    """
    limit = max(state.round, len(script), state.round_limit)
    step = Step()
    while state.phase != "over":
        phase = state.phase
        if phase == "start":
            if state.round >= limit:
                yield CallOff("draw")
                return
            if state.round == last_round:
                return
            if must_stop and must_stop():
                yield CallOff("too_large")
                return
        elif phase == "duel":
            pass  # the rules see it through
        elif state.round <= len(script):
            if state.round:
                yield from _scripted(state, script[state.round - 1])
        elif phase == "orders":
            yield from _unfiled(state, Planner(state, PARTY).orders(plain=naive))
            yield from _unfiled(state, Planner(state, FOES).orders())
        else:
            if phase == "move":
                ending = giving_up(state, PARTY) or giving_up(state, FOES)
                if ending:
                    yield ending
                    return
            for question in pending(state):
                yield _answer(state, question)
        yield step
