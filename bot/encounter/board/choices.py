"""The choices that a board offers: a leader's moves, and each awaited figure's."""

from collections.abc import Sequence

from bot.encounter import wording
from bot.encounter.orders import intents
from bot.encounter.orders.screens.intents import as_choice
from bot.encounter.orders.screens.leading import Choice, Decision, Plan
from bot.encounter.state import seats
from bot.encounter.state.seats import EncounterFight
from bot.fights.snapshots import EncounterSnapshot
from bot.ui.screen import MENU_LIMIT, Option
from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.orders import SHIFT_OF_DIRECTION, Act, Direction, Stance
from poltroon.aacs.questions import Question, may_slip_away, may_yet_flee, reaches
from poltroon.aacs.round.steps import range_after
from poltroon.aacs.state import Encounter, Figure
from poltroon.rulebook.book import CLOSE, VERY_LONG, within_ranges

MOST_EACH = 6  # choices for one figure
_WAYS: tuple[Direction, ...] = "hold", "close", "open"
_FIGHTING: tuple[Stance, ...] = "stand", "charge"


def running(state: Encounter, side: int) -> Plan:
    """All that a side can still do this round to get away."""
    if may_slip_away(state, side):
        return Plan("open")
    if state.sides[side].stance is not None:
        return Plan(flee=True)
    is_to_move = side == state.moving and state.phase == "move"
    return Plan("open" if is_to_move else None, "poltroon", may_yet_flee(state, side) or None)


def decision(snapshot: EncounterSnapshot, question: Question) -> Decision:
    """The doctrine's own choice first, then the best of the rest, then running away."""
    state, side = snapshot.state, question.side
    outlook, run = Outlook(state, side), _choice(state, side, running(state, side))
    if question.topic == "move":
        plans = _moves(state, outlook, one_tap=snapshot.settings.slow)
    elif question.topic == "stance":
        # Settling flight with the stance spares the leader a third tap.
        flee = None if side == state.moving else False
        plans = [Plan(None, stance, flee) for stance in (outlook.stance(), *_FIGHTING)]
    else:
        plans = [Plan(flee=False)]
    by_outcome: dict[object, Choice] = {}
    for choice in (_choice(state, side, plan) for plan in plans if plan.stance != "poltroon"):
        by_outcome.setdefault((choice.range, choice.plan.stance), choice)
    first, *others = by_outcome.values()
    others.sort(key=lambda c: (c.plan.stance is None, c.in_reach[1] - 2 * c.in_reach[0]))
    shown = [first, *others[:1]]
    shown.insert(0 if outlook.running or side in snapshot.retreating else len(shown), run)
    bonus = state.rules.encounter.poltroon_bonus
    return Decision(
        side,
        state.sides[side].name,
        shown + others[1:],
        state.range,
        bonus,
        state.is_surprised(0) or state.is_surprised(1),
        seats.may_challenge(snapshot, side),
    )


def _moves(state: Encounter, outlook: Outlook, one_tap: bool) -> list[Plan]:
    filed = state.sides[state.moving].will_declare
    ways = [
        way for way in _WAYS if (way, state.range) not in (("open", VERY_LONG), ("close", CLOSE))
    ]
    stances = [filed] if filed and filed != "poltroon" else _FIGHTING
    best_way, best_stance = outlook.move()
    plans = [Plan(best_way, best_stance)] if best_stance in stances else []
    plans += [Plan(way, stance) for stance in stances for way in ways]
    return plans + ([] if one_tap or filed else [Plan(way) for way in ways])


def _choice(state: Encounter, side: int, plan: Plan) -> Choice:
    if (plan.direction == "open" and state.range == VERY_LONG) or (plan.flee and not plan.stance):
        return Choice(plan, None, escapes=True)
    if not (plan.direction or plan.stance) or (state.phase == "move" and side != state.moving):
        return Choice(plan, None)
    moved = within_ranges(state.range + SHIFT_OF_DIRECTION[plan.direction or "hold"])
    band = range_after(moved, plan.stance or "stand", state.sides[1 - side].stance or "stand")
    ours, theirs = (
        0
        if state.is_surprised(number)
        else sum(reaches(figure, band) for figure in state.sides[number].standing)
        for number in (side, 1 - side)
    )
    return Choice(plan, band, (ours, theirs))


def figure_choices(fight: EncounterFight, figures: Sequence[Figure]) -> list[Option]:
    """Worked out once for each position, since every order redraws the board."""
    snapshot, state = fight.snapshot, fight.snapshot.state
    position = snapshot.stamp(), snapshot.last_change, [f.protection for f in state.figures()]
    if fight.memo.get("position") != position:
        fight.memo = {"position": position}
    figures = figures[: MENU_LIMIT // 2]
    each = min(MOST_EACH, (MENU_LIMIT - 1) // max(len(figures), 1))
    for figure in figures:
        if ("choices", figure.name) not in fight.memo:
            fight.memo["choices", figure.name] = _options(snapshot, figure)
    return [o for f in figures for o in _best(each, *fight.memo["choices", f.name])]


def _best(most: int, specials: list[Option], targets: list[Option]) -> list[Option]:
    """One place is kept for another target."""
    others = [option for option in targets if option.description != wording.SAME_AS_ATTACK]
    return (specials[: most - bool(others)] + targets)[:most]


def _options(snapshot: EncounterSnapshot, figure: Figure) -> tuple[list[Option], list[Option]]:
    """Everything but plain attacks, and then those."""
    advice = intents.advice_for(snapshot, figure.side)
    foe = intents.chosen_target(snapshot, figure) or advice.target(figure)
    plain = intents.completed(snapshot, Act(figure.name, target=foe.name), advice)
    specials = {weapon.name for weapon in figure.stats.specials}
    options: tuple[dict[str, Option], dict[str, Option]] = {}, {}
    for act in advice.choices(figure, foe):
        value, (label, about) = intents.as_value(act), as_choice(intents.foresee(snapshot, act))
        is_plain = act.action == "attack" and act.weapon not in specials
        options[is_plain][value] = Option(
            label, value, wording.SAME_AS_ATTACK if act == plain else about
        )
    return list(options[0].values()), list(options[1].values())
