"""The choices that a leader is offered, the doctrine's own first."""

from bot.encounter.screens.leading import Choice, Decision, Plan
from bot.fights.snapshots import EncounterSnapshot
from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.orders import SHIFT_OF_DIRECTION, Direction, Stance
from poltroon.aacs.questions import Question, may_yet_flee
from poltroon.aacs.rounds import range_after
from poltroon.aacs.state import Encounter
from poltroon.rulebook import CLOSE, VERY_LONG, within_ranges

# The likeliest first: only the first few get buttons.
_MOVES: tuple[tuple[Direction, Stance], ...] = (
    ("close", "charge"),
    ("close", "stand"),
    ("hold", "stand"),
    ("open", "stand"),
    ("hold", "charge"),
    ("open", "poltroon"),
    ("open", "charge"),
    ("hold", "poltroon"),
    ("close", "poltroon"),
)


def decision(snapshot: EncounterSnapshot, question: Question) -> Decision:
    state, number = snapshot.state, question.side
    outlook = Outlook(state, number)
    if question.topic == "move":
        choices = _moves(state, outlook, one_tap=snapshot.settings.slow)
    elif question.topic == "stance":
        choices = _stances(state, number, outlook)
    else:
        choices = [Choice(Plan(flee=False), None), Choice(Plan(flee=True), None, escapes=True)]
        choices.sort(key=lambda choice: choice.escapes != outlook.running)
    unique = list(dict.fromkeys(choices))
    bonus, heard = state.rules.encounter.poltroon_bonus, bool(state.sides[1 - number].stance)
    return Decision(number, state.sides[number].name, unique, bonus, heard)


def _choice(state: Encounter, side: int, plan: Plan, band: int) -> Choice:
    ours, theirs = (
        sum(band in figure.stats.best for figure in state.sides[number].standing)
        for number in (side, 1 - side)
    )
    return Choice(plan, band, (0 if plan.stance == "poltroon" else ours, theirs))


def _moves(state: Encounter, outlook: Outlook, one_tap: bool) -> list[Choice]:
    filed = state.sides[state.moving].will_declare
    plans = [Plan(direction, filed or stance) for direction, stance in (outlook.move(), *_MOVES)]
    plans += [] if one_tap or filed else [Plan(direction) for direction in SHIFT_OF_DIRECTION]
    choices = []
    for plan in plans:
        if plan.direction == "open" and state.range == VERY_LONG:
            choices.append(Choice(Plan("open"), None, escapes=True))
        elif plan.direction != "close" or state.range != CLOSE:
            moved = within_ranges(state.range + SHIFT_OF_DIRECTION[plan.direction or "hold"])
            band = range_after(moved, plan.stance or "stand", "stand")
            choices.append(_choice(state, state.moving, plan, band))
    return choices


def _stances(state: Encounter, side: int, outlook: Outlook) -> list[Choice]:
    # Settling flight with the stance spares the leader a third tap.
    flee = None if side == state.moving else False
    plans = [
        Plan(None, stance, flee) for stance in (outlook.stance(), "stand", "charge", "poltroon")
    ]
    if may_yet_flee(state, side):
        plans.insert(0 if outlook.running else len(plans), Plan(None, "poltroon", True))
    if state.phase == "move":
        return [Choice(plan, None) for plan in plans]
    heard = state.sides[1 - side].stance or "stand"
    return [
        _choice(state, side, plan, range_after(state.range, plan.stance or "stand", heard))
        for plan in plans
    ]
