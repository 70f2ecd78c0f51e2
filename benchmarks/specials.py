"""A random party of ready-made figures against its twin, which has no specials."""

import argparse
import random
from dataclasses import replace

from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Enlist
from poltroon.aacs.state import Encounter, Force
from poltroon.figures.bestiary import archetypes
from poltroon.forecasts.simulation import simulate
from poltroon.rulebook.book import with_house_rules
from poltroon.sides import Side

FIRST_PARTY = 100_000  # the doctrine's weights were tuned on lower seeds
ANY_RANGE = [0] * 6
BAD = {
    "tickle": {"kind": "missile", "damage": "1d2", "range": ANY_RANGE},
    "flail": {"kind": "melee", "damage": "6d6", "range": [-9] * 6, "area": 3},
    "swoon": {"kind": "melee", "damage": "4d6", "range": ANY_RANGE, "adopts": "paralysed"},
    "blaze": {"kind": "melee", "damage": "2d6", "range": [0, 0, *"----"], "adopts": "burning"},
    "bless": {"kind": "spell", "range": ANY_RANGE, "area": 3, "inflicts": "regenerating"},
}
RULES = with_house_rules(
    {"weapons": {name: keys | {"special": True} for name, keys in BAD.items()}}
)


def without_specials(sheet, _=None):
    kept = [n for n in sheet.weapons if n in RULES.remedies or not RULES.weapons[n].special]
    return replace(sheet, weapons=tuple(kept))


def with_bad_specials(sheet, chance):
    return replace(sheet, weapons=(*without_specials(sheet).weapons, *chance.sample(list(BAD), 2)))


ARMINGS = {
    "its own specials": lambda sheet, _: sheet,
    "only bad specials": with_bad_specials,
    "none": without_specials,
}


def share_won(arming, seeds, fights):
    """The share of decided fights that the side so armed won, and how many were decided."""
    won = lost = 0
    for seed in seeds:
        chance, ours = random.Random(seed), Side(seed % 2)
        sides = Force("A", temper="fearless"), Force("B", temper="fearless")
        state = Encounter(sides, chance.choice(list(RULES.terrain))).bind(RULES)
        party = chance.choices(list(archetypes("fantasy").values()), k=chance.randint(3, 6))
        for position, hero in enumerate(sorted(party, key=lambda p: -p.sheet.leadership)):
            for side, arm in ((ours, ARMINGS[arming]), (ours.other, without_specials)):
                sheet = replace(arm(hero.sheet, chance), name=f"{side}.{position}")
                edit(state, Enlist(side, sheet))
        winners = simulate(state, str(seed), range(fights)).winners
        won, lost = won + winners[ours], lost + winners[ours.other]
    return won / (won + lost), won + lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=500)
    parser.add_argument("--first", type=int, default=FIRST_PARTY)
    options = parser.parse_args()
    for arming in ARMINGS:
        share, decided = share_won(
            arming, range(options.first, options.first + options.parties), 10
        )
        print(f"with {arming:18} it wins {share:.1%} of {decided} decided fights")


if __name__ == "__main__":
    main()
