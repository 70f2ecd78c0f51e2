"""How large an encounter may grow. This limit is Poltroon's own.

It is kept by whoever plays the fight, with a `CallOff`, and not by the steps. So a record replays
the same whatever the limit was on the day.
"""

from poltroon.aacs.state import Encounter

MOST_DICE = 60_000
MOST_LOGGED = 8_000_000  # bytes: about what those dice fill, and a bound on steps that roll none
MOST_CONDITIONS = 20  # on one figure. Each can roll dice and add a modifier, so this bounds a round
_FIRST_ROUND_TO_COUNT = 50  # no sheets hold enough specials to reach the limit sooner


def is_too_large(state: Encounter, dice: int, logged: int = 0) -> bool:
    """Whether a fight that has rolled and logged so much must stop, as a draw."""
    return is_spent(dice, logged) or _has_weighed_too_much(state) or has_too_many_conditions(state)


def is_spent(dice: int, logged: int) -> bool:
    return dice >= MOST_DICE or logged >= MOST_LOGGED


def _has_weighed_too_much(state: Encounter) -> bool:
    """The doctrine weighs every special in every round, which is work though no die is rolled."""
    if state.round < _FIRST_ROUND_TO_COUNT:
        return False
    specials = sum(len(figure.stats.specials) for figure in state.figures())
    return state.round * specials >= MOST_DICE


def has_too_many_conditions(state: Encounter) -> bool:
    """Presences that are yet to be felt count too, since each may bring a condition."""
    for force in state.sides:
        looming: set[str] = set()
        for figure in force.figures + force.coming:
            if figure.conditions and len(figure.conditions) > MOST_CONDITIONS:
                return True
            if figure.stats.traits.presences and not figure.has_loomed:
                looming.update(figure.stats.traits.presences)
        if len(looming) > MOST_CONDITIONS:
            return True
    return False
