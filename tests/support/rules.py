"""Short ways to set up and play the pure rules."""

import tomli_w

from poltroon import ScriptedDice, read_scenario, submit
from poltroon.aacs.round.steps import step
from poltroon.rulebook.book import with_house_rules

# Two dice each: the first side wins the initiative.
PARTY_MOVES = [6, 6, 1, 1]
HIT, MISS = [6, 6], [1, 1]


def figure(name, *weapons, **more):
    return {"name": name, "weapons": list(weapons), **more}


def encounter(party, foes, range=2, rules=None, temper="fearless", **more):
    sides = [
        {"name": "Party", "temper": "fearless", "figures": party},
        {"name": "Foes", "temper": temper, "figures": foes},
    ]
    text = tomli_w.dumps({"range": range, "side": sides, **more})
    return read_scenario(text.encode(), with_house_rules(rules or {})).encounter


def play_round(state, dice, *orders):
    """File the orders as the round opens, and play it with exactly these dice."""
    dice, events = ScriptedDice(given := list(dice)), []
    while state.phase in ("muster", "start"):
        events += step(state, dice)
    for order in orders:
        submit(state, order)
    while state.phase not in ("start", "over"):
        events += step(state, dice)
    assert dice.used == len(given), f"only {dice.used} of {len(given)} dice were used"
    return events


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
