"""Each doctrine against `plain`, which only moves to its weapons' best range and attacks."""

import argparse
import random

from poltroon.aacs.doctrine.styles import DOCTRINES
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Enlist
from poltroon.aacs.state import Encounter, Force
from poltroon.figures.sheet import make_sheet
from poltroon.forecasts.simulation import simulate
from poltroon.rulebook.book import default_rulebook
from poltroon.sides import SIDES, Side

FIRST_PARTY = 1000  # the doctrine's weights were tuned on parties 0 to 399
LOADOUTS = [
    ["sword"], ["sword", "dagger"], ["axe"], ["mace"], ["greatsword"], ["spear"], ["claws"],
    ["halberd", "dagger"], ["bow", "dagger"], ["crossbow", "club"], ["javelin", "sword"],
    ["sling", "club"], ["firebolt", "dagger"],
]  # fmt: skip


def mirror_match(seed, doctrine):
    """A random party of 3 to 6 against its twin. Returns the fight and the doctrine's side."""
    chance, rules, ours = random.Random(seed), default_rulebook(), Side(seed % 2)
    sides = Force("A", doctrine="plain"), Force("B", doctrine="plain")
    sides[ours].doctrine = doctrine
    state = Encounter(sides, chance.choice(list(rules.terrain)))
    for position in range(chance.randint(3, 6)):
        weapons = chance.choice(LOADOUTS)
        upp = "".join(chance.choices("56789AB", k=6))
        skills = [(weapons[0], chance.randint(0, 2))]
        skills += [
            (skill, chance.choice([0, 0, 1, 2])) for skill in ("tactics", "stealth", "leader")
        ]
        armour = chance.choice(["none", "leather", "hide", "mail"])
        for side in SIDES:
            sheet = make_sheet(rules, f"{sides[side].name}{position}", upp, skills, weapons, armour)
            edit(state, Enlist(side, sheet))
    return state, ours


def share_won(doctrine, parties, fights):
    """The share of decided fights that the doctrine won, and how many were decided."""
    won = lost = 0
    for seed in range(FIRST_PARTY, FIRST_PARTY + parties):
        state, ours = mirror_match(seed, doctrine)
        winners = simulate(state, str(seed), range(fights)).winners
        won, lost = won + winners[ours], lost + winners[ours.other]
    return won / (won + lost), won + lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=500)
    parser.add_argument("--fights", type=int, default=20)
    options = parser.parse_args()
    for doctrine in DOCTRINES:
        share, decided = share_won(doctrine, options.parties, options.fights)
        print(f"{doctrine:10} wins {share:.1%} of {decided} decided fights")


if __name__ == "__main__":
    main()
