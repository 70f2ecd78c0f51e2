"""The bands that the bot picks, each tried afresh against the party that it was picked for."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from poltroon.aacs.state import Force
from poltroon.figures.bestiary import archetypes
from poltroon.figures.foes import Group, muster
from poltroon.forecasts.balance import DIFFICULTIES, facing, lineup
from poltroon.forecasts.picking import Wanted, pick_gang
from poltroon.forecasts.simulation import Forecast, simulate
from poltroon.rulebook.book import stock_rulebook
from poltroon.sides import PARTY

FIRST_PARTY = 100_000  # the picker was tuned on lower seeds


def trial(difficulty, fights, seed):
    """A random party of one to six, a quarter of them starfarers, on any terrain."""
    chance = random.Random(seed)
    rules = stock_rulebook("fantasy" if seed % 4 else "starfarer")
    heroes = chance.choices(list(archetypes(rules.base).values()), k=1 + seed // 4 % 6)
    heroes.sort(key=lambda hero: -hero.sheet.leadership)
    party = lineup(rules, muster(Group(h, 1) for h in heroes), Force("Party", temper="fearless"))
    party.terrain, wanted = chance.choice(list(rules.terrain)), Wanted.of(difficulty)
    for figure in party.figures():
        figure.protection = figure.stats.is_caster or None  # as when it joins
    started = time.perf_counter()
    band = pick_gang(party, wanted, str(seed))
    seconds = time.perf_counter() - started
    return simulate(facing(party, band.groups), "check", range(fights), naive=wanted.naive), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=48)
    parser.add_argument("--first", type=int, default=FIRST_PARTY)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.parties)
    for difficulty in (None, *DIFFICULTIES):
        with ProcessPoolExecutor() as pool:
            forecasts, seconds = zip(*pool.map(partial(trial, difficulty, 300), seeds), strict=True)
        whole, aim = sum(forecasts, Forecast()), Wanted.of(difficulty).chance
        near = statistics.mean(abs(each.chance(PARTY) - aim) <= 0.1 for each in forecasts)
        print(
            f"{difficulty or 'default':8} aim {aim:.0%}: won {whole.chance(PARTY):.1%}, least"
            f" {min(each.chance(PARTY) for each in forecasts):.0%}, {near:.0%} of parties within 10"
            f" points; rounds {'/'.join(str(whole.length(s)) for s in (0.1, 0.5, 0.9))}; a fall in"
            f" round 1 {whole.early_falls / whole.fights:.1%}; picked in"
            f" {statistics.median(seconds):.1f} s, at most {max(seconds):.1f}"
        )


if __name__ == "__main__":
    main()
