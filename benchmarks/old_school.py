"""How converted monsters compare with the stock ones, and with their books' XP.

Give it a CSV of old-school monsters that has `Name` and `XP` columns.
"""

import argparse
import csv
import re
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from poltroon.figures.bestiary import stock
from poltroon.forecasts.balance import threat
from poltroon.readers.roster import read_roster
from poltroon.rulebook.book import default_rulebook

# The usual figures of the Basic game and of Basic Fantasy.
CLASSICS = (
    b"""
Goblin: AC 6, HD 1-1, #AT 1 weapon, D 1-6, ML 7
Orc: AC 6, HD 1, #AT 1 weapon, D 1-6, ML 8
Ogre: AC 5, HD 4+1, #AT 1 club, D 1-10, ML 10
Troll: AC 4, HD 6+3*, #AT 2 claws/1 bite, D 1-6/1-6/1-10, ML 10
""",
    b"""
Goblin: AC 14, HD 1-1, #At 1 weapon, Dam 1d6, Ml 7
Orc: AC 14, HD 1, #At 1 weapon, Dam 1d8, Ml 8
Ogre: AC 15, HD 4+1, #At 1 weapon, Dam 2d6, Ml 10
Troll: AC 16, HD 6*, #At 2 claws/1 bite, Dam 1d6/1d6/1d10, Ml 10
""",
)


def measure(fights, profile):
    return threat(default_rulebook(), profile, fights)


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]


def first_xp(cell):
    found = re.search(r"\d[\d,]*", re.sub(r"^(?:HD \d+|\d+ HD):?", "", cell))
    return found and int(found[0].replace(",", ""))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--fights", type=int, default=40)
    parser.add_argument("--every", type=int, default=1, help="take only every nth monster")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for text in CLASSICS:
            kinds = read_roster(text).kinds
            found = zip(kinds, pool.map(partial(measure, 400), kinds), strict=True)
            print(
                *(f"{k.name} {t} ({stock('fantasy')[k.name].threat})" for k, t in found), sep=", "
            )
        if options.file:
            with options.file.open(encoding="utf-8") as file:
                xp = {row["Name"]: first_xp(row["XP"]) for row in csv.DictReader(file)}
            kinds = read_roster(options.file.read_bytes()).kinds
            rated = [kind for kind in kinds if xp.get(kind.name)][:: options.every]
            threats = list(pool.map(partial(measure, options.fights), rated))
            rho = statistics.correlation(ranks(threats), ranks([xp[kind.name] for kind in rated]))
            print(
                f"{len(kinds)} of {len(xp)} converted; rank correlation {rho:.3f} over {len(rated)}"
            )


if __name__ == "__main__":
    main()
