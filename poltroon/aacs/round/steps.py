"""A round, step by step. A step plays the orders that are filed, and the default for the rest."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from poltroon.aacs import champions
from poltroon.aacs import events as e
from poltroon.aacs.abilities.upkeep import close_round, open_round
from poltroon.aacs.events import Event, Roll
from poltroon.aacs.orders import SHIFT_OF_DIRECTION, SHIFT_OF_STANCE, Direction, Stance
from poltroon.aacs.questions import burden_of, pending
from poltroon.aacs.round.attacks import resolve_attacks
from poltroon.aacs.round.harm import Harm
from poltroon.aacs.round.manoeuvres import take_positions
from poltroon.aacs.state import Encounter, Figure, Force, Phase
from poltroon.aacs.stats import named
from poltroon.dice import Dice
from poltroon.errors import IllegalOrder
from poltroon.rulebook.book import VERY_LONG, within_ranges

SURPRISE_BY = 3  # on a d6 for each side


def advance(state: Encounter, dice: Dice) -> list[Event]:
    """Play on to the next unanswered question, or to the end."""
    events: list[Event] = []
    while state.phase != "over" and not pending(state):
        events += step(state, dice)
    return events


def step(state: Encounter, dice: Dice) -> list[Event]:
    if state.phase == "over":
        raise IllegalOrder("over")
    return _STEPS[state.phase](state, dice)


def _open(state: Encounter, dice: Dice) -> list[Event]:
    for side in state.sides:
        if side.leader is None and not side.coming:
            raise IllegalOrder("empty_side", side.name)
    state.phase = "start"
    events: list[Event] = []
    if state.rolls_surprise:
        first, second = dice.roll(), dice.roll()
        state.surprised = int(first > second) if abs(first - second) >= SURPRISE_BY else None
        events.append(e.SurpriseRolled((first, second), state.surprised))
    if not state.range:
        roll, total = Roll.throw(dice, named((state.terrain, state.rules.terrain[state.terrain])))
        state.range = bisect_left(state.rules.encounter.opening, total) + 1
        events.append(e.Opened(roll, state.range))
    state.range_before = state.range
    return events


def _start(state: Encounter, dice: Dice) -> list[Event]:
    state.round += 1
    state.range_before = state.range
    events: list[Event] = [e.RoundBegan(state.round, state.range)]
    rallied = []
    for side in state.sides:
        if side.coming and (arrivals := _arrivals(state, side)):
            events += arrivals
            side.rally()
            rallied.append(side)
    # A vital figure can fall before the fight has begun.
    if state.round == 1 and any(side.has_lost_a_vital for side in state.sides):
        return events + reckon(state)
    open_round(state, dice, events)
    events += _check_morale(state, dice, rallied)
    events += _roll_initiative(state, dice)
    state.duel_winner = None
    for side in state.sides:
        side.stance = side.will_move = side.will_declare = side.will_flee = None
        for figure in side.figures:
            figure.shift = 0
            if figure.role != "protected":
                figure.role = "guard"
    state.phase = "move"
    return events


def _arrivals(state: Encounter, side: Force) -> list[Event]:
    """With nobody left standing, the next wave does not wait for its round."""
    due = state.round if side.leader else max(state.round, min(f.arrives or 0 for f in side.coming))
    wave = [figure for figure in side.coming if (figure.arrives or 0) <= due]
    side.coming = [figure for figure in side.coming if figure not in wave]
    side.figures += wave
    state.named |= {figure.name: figure for figure in wave}
    return [e.Edited("enlist", figure.name) for figure in wave]


def _leader_skill(side: Force, skill: str) -> tuple[str, int]:
    leader = side.leader
    return skill, leader.sheet.skills.get(skill, 0) if leader and not leader.helpless else 0


def _check_morale(state: Encounter, dice: Dice, rallied: list[Force]) -> list[Event]:
    rules = state.rules.morale
    shares = [side.share_down for side in state.sides]
    events: list[Event] = []
    for number, side in enumerate(state.sides):
        side.broken = False
        if (leader := side.leader) and leader.temper:
            side.temper = leader.temper
        if side.temper_now == "fearless" or side in rallied:
            continue
        share = shares[number]
        is_losing = share >= rules.check_from and share > shares[1 - number]
        if not (is_losing or state.duel_winner == 1 - number):
            continue
        modifiers = named(
            _leader_skill(side, "leader"),
            ("leader down", rules.leader_down * side.figures[0].down),
            ("heavy losses", rules.heavy_losses * (share > rules.heavy_above)),
        )
        roll, total = Roll.throw(dice, modifiers)
        side.broken = total < rules.target
        events.append(e.MoraleChecked(number, roll, rules.target, not side.broken))
    return events


def _roll_initiative(state: Encounter, dice: Dice) -> list[Event]:
    rules = state.rules.encounter
    if state.round == 1 and state.surprised is not None:
        state.moving = 1 - state.surprised
        return [e.Surprised(state.surprised)]
    if state.duel_winner is not None:
        state.usual_mover, state.moving = state.moving, state.duel_winner
        return []
    usual, state.usual_mover = state.usual_mover, None
    first_rolled_round = 1 if state.surprised is None else 2 if usual is None else 3
    if rules.initiative_once and state.round > first_rolled_round:
        state.moving = state.moving if usual is None else usual
        return []
    modifiers = [
        named(
            _leader_skill(side, "tactics"),
            ("poltroonery", rules.poltroon_initiative * (side.stance == "poltroon")),
        )
        for side in state.sides
    ]
    events: list[Event] = []
    while True:
        first, first_total = Roll.throw(dice, modifiers[0])
        second, second_total = Roll.throw(dice, modifiers[1])
        if first_total != second_total:
            state.moving = int(second_total > first_total)
            return [*events, e.InitiativeRolled((first, second), state.moving)]
        events.append(e.InitiativeRolled((first, second)))


def forced_orders(side: Force) -> tuple[Direction, Stance]:
    """What a side must do in a round in which its morale failed."""
    return ("close", "charge") if side.temper == "berserk" else ("open", "poltroon")


def _move(state: Encounter, _: Dice) -> list[Event]:
    side = state.sides[state.moving]
    direction = forced_orders(side)[0] if side.broken else side.will_move or "hold"
    if helpless := side.helpless:
        direction = "hold"
    leaving: list[Figure] = []
    if state.range == VERY_LONG:
        leaving = [
            f for f in side.standing if direction == "open" or (f.slipping_away and not f.helpless)
        ]
    state.phase = "declare"
    if not leaving or len(leaving) < len(side.standing):
        state.range = within_ranges(state.range + SHIFT_OF_DIRECTION[direction])
    events: list[Event] = [
        e.Moved(state.moving, direction, state.range, side.broken and not helpless)
    ]
    return events + escape(state, state.moving, leaving) if leaving else events


def _announce(state: Encounter, number: int) -> e.Declared:
    side = state.sides[number]
    if side.helpless:
        side.stance = "stand"
        return e.Declared(number, "stand", False)
    side.stance = forced_orders(side)[1] if side.broken else side.will_declare or "stand"
    return e.Declared(number, side.stance, side.broken)


def _declare(state: Encounter, _: Dice) -> list[Event]:
    state.phase = "reply"
    return [_announce(state, 1 - state.moving)]


def _reply(state: Encounter, _: Dice) -> list[Event]:
    declared = _announce(state, state.moving)
    other = state.sides[1 - state.moving].stance or "stand"
    state.range = range_after(state.range, declared.stance, other)
    state.phase = "flight" if state.range == VERY_LONG and other != "charge" else "orders"
    return [declared, e.RangeSettled(state.range)]


def range_after(band: int, stance: Stance, other: Stance) -> int:
    return within_ranges(band + SHIFT_OF_STANCE[stance] + SHIFT_OF_STANCE[other])


def _flight(state: Encounter, _: Dice) -> list[Event]:
    number = 1 - state.moving
    side = state.sides[number]
    state.phase = "orders"
    # The GM may have changed the range since the offer was made.
    if state.range == VERY_LONG and (side.broken or side.will_flee) and not side.helpless:
        return escape(state, number, side.standing)
    return []


def escape(state: Encounter, side: int, leaving: list[Figure]) -> list[Event]:
    burdens = [state.named.get(burden_of(figure) or "") for figure in leaving]
    carried = [burden for burden in burdens if burden and burden.down]
    events = speeches(leaving)
    for burden in carried:
        burden.carried_off = True
    for figure in leaving:
        figure.status = "escaped"
        figure.lose(*figure.conditions)
    events.append(e.Escaped(tuple(f.name for f in leaving), tuple(f.name for f in carried)))
    if state.sides[side].leader is None:
        events += speeches(state.sides[1 - side].figures)
        events += aftermath(state, side, "escape")
    return events


def aftermath(state: Encounter, side: int, how: e.Ending) -> list[Event]:
    """Of a loss outside the attacks. With a wave to come, it is only the round that ends."""
    events = state.loss(side, how)
    if not (events or state.sides[side].leader or state.phase == "start"):
        return [*tell_unfinished(state), *_finish_round(state)]
    return events


def reckon(state: Encounter) -> list[Event]:
    """Of harm that came to both sides at once."""
    if all(side.has_lost for side in state.sides):
        return [state.end("draw")]
    return (
        state.loss(0)
        or state.loss(1)
        or aftermath(state, 0, "defeat")
        or aftermath(state, 1, "defeat")
    )


def tell_unfinished(state: Encounter) -> list[Event]:
    events = speeches(list(state.figures()))
    for figure in state.figures():
        if figure.order and figure.order.action == "other":
            events.append(e.Improvised(figure.name, figure.order.text or "", figure.ruling or ""))
            figure.order = None
    return events


def speeches(figures: list[Figure]) -> list[Event]:
    events: list[Event] = []
    for figure in figures:
        if figure.speech:
            events.append(e.Spoke(figure.name, figure.speech))
            figure.speech = None
    return events


def _fight(state: Encounter, dice: Dice) -> list[Event]:
    everyone = state.sides[0].figures + state.sides[1].figures
    events = speeches(everyone)
    state.phase = "start"
    harm = Harm(state, dice, events)
    resolve_attacks(take_positions(state, dice, events), harm)
    if state.ending is None:
        close_round(state, harm)
    return events + _finish_round(state)


def _duel(state: Encounter, dice: Dice) -> list[Event]:
    assert state.duel
    events = [*speeches(list(state.figures())), champions.fight_on(state, state.duel, dice)]
    if state.duel:
        return events
    state.phase = "start"
    return events + reckon(state) + _finish_round(state)


def _finish_round(state: Encounter) -> list[Event]:
    for figure in state.sides[0].figures + state.sides[1].figures:
        figure.order = figure.ruling = None
        figure.slipping_away = False
        if figure.boons:
            figure.boons = tuple(
                replace(boon, rounds=boon.rounds - 1) for boon in figure.boons if boon.rounds > 1
            )
    if state.ending:
        return []
    state.phase, state.duel = "start", None
    for number, side in enumerate(state.sides):
        if side.holds and state.round >= side.holds and side.leader:
            return [state.end("goal", number)]
    return []


_STEPS: dict[Phase, Callable[[Encounter, Dice], list[Event]]] = {
    "muster": _open,
    "start": _start,
    "move": _move,
    "declare": _declare,
    "reply": _reply,
    "flight": _flight,
    "orders": _fight,
    "duel": _duel,
}
