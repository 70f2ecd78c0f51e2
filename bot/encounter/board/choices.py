"""The choices that a board offers: a leader's moves, and each awaited figure's."""

from collections.abc import Sequence

from bot.encounter.board import wording
from bot.encounter.orders import intents
from bot.encounter.orders.screens.intents import as_choice
from bot.encounter.orders.screens.leading import Choice, Decision, Plan
from bot.encounter.state.insight import Insight
from bot.ui.screen import MENU_LIMIT, Option
from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.orders import SHIFT_OF_DIRECTION, Act, Direction, Stance
from poltroon.aacs.questions import Question, may_slip_away, may_yet_flee, reaches
from poltroon.aacs.round.steps import range_after
from poltroon.aacs.state import Encounter, Figure
from poltroon.rulebook.book import CLOSE, VERY_LONG, within_ranges
from poltroon.sides import SIDES, Side

MOST_EACH = 6  # choices for one figure
_WAYS: tuple[Direction, ...] = "hold", "close", "open"
_FIGHTING: tuple[Stance, ...] = "stand", "charge"


def running(state: Encounter, side: Side) -> Plan:
    """All that a side can still do this round to get away."""
    if may_slip_away(state, side):
        return Plan("open")
    if state.sides[side].stance is not None:
        return Plan(flee=True)
    is_to_move = side == state.moving and state.phase == "move"
    return Plan("open" if is_to_move else None, "poltroon", may_yet_flee(state, side) or None)


def decision(insight: Insight, question: Question) -> Decision:
    """The doctrine's own choice first, then the best of the rest, then running away."""
    state, side = insight.model, question.side
    outlook, run = Outlook(state, side), _choice(state, side, running(state, side))
    if question.topic == "move":
        plans = _moves(state, outlook, one_tap=insight.settings.slow)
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
    shown.insert(0 if outlook.running or insight.is_retreating(side) else len(shown), run)
    return Decision(
        side=side,
        name=state.sides[side].name,
        choices=shown + others[1:],
        range=state.range,
        poltroon_bonus=state.rules.encounter.poltroon_bonus,
        is_surprise=any(map(state.is_surprised, SIDES)),
        may_challenge=insight.may_challenge(side),
        knows_their_reach=not insight.concealed,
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


def _choice(state: Encounter, side: Side, plan: Plan) -> Choice:
    if (plan.direction == "open" and state.range == VERY_LONG) or (plan.flee and not plan.stance):
        return Choice(plan, None, escapes=True)
    if not (plan.direction or plan.stance) or (state.phase == "move" and side != state.moving):
        return Choice(plan, None)
    moved = within_ranges(state.range + SHIFT_OF_DIRECTION[plan.direction or "hold"])
    band = range_after(moved, plan.stance or "stand", state.sides[side.other].stance or "stand")
    ours, theirs = (
        0
        if state.is_surprised(number)
        else sum(reaches(figure, band) for figure in state.sides[number].standing)
        for number in (side, side.other)
    )
    return Choice(plan, band, (ours, theirs))


def figure_choices(insight: Insight, figures: Sequence[Figure]) -> list[Option]:
    """They are worked out once for each position, since every order redraws the board."""
    figures, memo = figures[: MENU_LIMIT // 2], insight.memo
    each = min(MOST_EACH, (MENU_LIMIT - 1) // max(len(figures), 1))
    options = []
    for figure in figures:
        if ("choices", figure.name) not in memo:
            memo["choices", figure.name] = _options(insight, figure)
        options += _best(each, *memo["choices", figure.name])
    return options


def _best(most: int, specials: list[Option], targets: list[Option]) -> list[Option]:
    """One place is kept for another target."""
    others = [option for option in targets if option.description != wording.SAME_AS_ATTACK]
    return (specials[: most - bool(others)] + targets)[:most]


def _options(insight: Insight, figure: Figure) -> tuple[list[Option], list[Option]]:
    """Returns everything but plain attacks, and then those."""
    advice = intents.advice_for(insight, figure.side)
    foe = intents.chosen_target(insight, figure) or advice.target(figure)
    usual = intents.completed(insight, Act(figure.name, target=foe.name), advice)
    special_weapons = {weapon.name for weapon in figure.stats.specials}
    specials: dict[str, Option] = {}
    targets: dict[str, Option] = {}
    for act in advice.choices(figure, foe):
        value = intents.as_value(act)
        label, about = as_choice(intents.foresee(insight, act))
        option = Option(label, value, wording.SAME_AS_ATTACK if act == usual else about)
        if act.action == "attack" and act.weapon not in special_weapons:
            targets[value] = option
        else:
            specials[value] = option
    return list(specials.values()), list(targets.values())
