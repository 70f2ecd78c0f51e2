"""Filling in what an order leaves open, and foreseeing what it will do."""

from dataclasses import replace

from bot.encounter.orders.screens.intents import Intent
from bot.encounter.state import seats
from bot.fights.snapshots import EncounterSnapshot
from poltroon.aacs.doctrine.advice import Advice
from poltroon.aacs.orders import BLOWS, Act
from poltroon.aacs.prospects import prospect
from poltroon.aacs.round.manoeuvres import manoeuvre_chance
from poltroon.aacs.state import Figure


def advice_for(snapshot: EncounterSnapshot, side: int) -> Advice:
    unknown = seats.concealed(snapshot) - snapshot.warded if side == seats.PARTY else ()
    return Advice(snapshot.state, side, unknown)


def chosen_target(snapshot: EncounterSnapshot, figure: Figure) -> Figure | None:
    seat = snapshot.seats.get(figure.name)
    return snapshot.state.standing_foe(figure, seat.target) if seat else None


def completed(snapshot: EncounterSnapshot, order: Act, advice: Advice) -> Act:
    """With the player's earlier choices, and once the range is settled, the doctrine's."""
    state, figure = snapshot.state, snapshot.state.named[order.figure]
    if order.action not in BLOWS:
        return order
    foe = state.standing_foe(figure, order.target) or chosen_target(snapshot, figure)
    if state.phase != "orders":
        return replace(order, target=foe.name if foe else None)
    foe, weapon, seat = foe or advice.target(figure), order.weapon, snapshot.seats.get(figure.name)
    if not weapon and seat and seat.weapon in figure.stats.weapons and seat.range == state.range:
        weapon = seat.weapon
    if not weapon and order.action == "attack":
        weapon = advice.weapon(figure, foe)
    return replace(order, target=foe.name, weapon=weapon)


def remember(snapshot: EncounterSnapshot, order: Act, advice: Advice) -> None:
    """A chosen target holds until it falls, and an ordinary weapon while the range is the same."""
    state, figure, seat = (
        snapshot.state,
        snapshot.state.named[order.figure],
        snapshot.seats.get(order.figure),
    )
    weapon = figure.stats.weapons.get(order.weapon or "")
    if not seat or order.action not in BLOWS or (weapon and weapon.entry.special):
        return
    if order.target:
        seat.target = order.target
    foe = chosen_target(snapshot, figure) or advice.target(figure)
    if weapon and order.action == "attack":
        is_usual = weapon.name == advice.weapon(figure, foe) or state.range not in weapon.scores
        seat.weapon, seat.range = (None, None) if is_usual else (weapon.name, state.range)


def foresee(snapshot: EncounterSnapshot, order: Act, revealing: bool = False) -> Intent:
    state, figure = snapshot.state, snapshot.state.named[order.figure]
    side, intent = state.sides[figure.side], Intent(order, state.range, state.phase == "orders")
    if order.action not in BLOWS:
        return intent
    if weapon := figure.stats.weapons.get(order.weapon or ""):
        intent = replace(intent, weapon=weapon.entry, uses_left=figure.uses_left(weapon.name))
    if state.is_surprised(figure.side) or side.stance == "poltroon":
        return replace(intent, excuse="surprised" if state.is_surprised(figure.side) else "running")
    foe = state.standing_foe(figure, order.target) or state.sides[1 - figure.side].standing[0]
    hidden = () if revealing else seats.concealed(snapshot)
    shifts: tuple[int | None, ...] = (None,)
    if order.action == "flank" or order.action == "infiltrate":
        is_open = order.action == "infiltrate" and order.shift is None
        shifts = (0, -1, 1) if is_open else (order.shift or 0,)
        chance = manoeuvre_chance(state, figure, order.action)
        intent = replace(intent, manoeuvre=chance, leaves_protection=bool(figure.protection))
    found = filter(None, (prospect(state, figure, foe, order.weapon, hidden, s) for s in shifts))
    best = max(found, key=lambda p: (p.weapon == order.weapon, p.chance), default=None)
    return replace(intent, prospect=best)


def as_value(order: Act) -> str:
    """Short enough for a menu's option."""
    names = (
        seats.token(name) if name else "" for name in (order.figure, order.target, order.weapon)
    )
    return ".".join([order.action, *names, "" if order.shift is None else str(order.shift)])
