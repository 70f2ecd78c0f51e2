"""Each ready-made figure as the fourth of a random party, and how often it uses its specials."""

import argparse
import random
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from poltroon.aacs import events as e
from poltroon.aacs.doctrine.autoplay import autoplay
from poltroon.aacs.edits import edit
from poltroon.aacs.engine import apply
from poltroon.aacs.orders import Direct, Enlist
from poltroon.aacs.state import Force
from poltroon.aacs.stats import stats_for
from poltroon.dice import RandomDice
from poltroon.figures.bestiary import archetypes, foes, renamed
from poltroon.figures.foes import Group, muster
from poltroon.forecasts.balance import lineup
from poltroon.rulebook.book import BASES, stock_rulebook
from poltroon.sides import FOES, PARTY

FIRST_PARTY = 100_000  # the figures were tuned on lower seeds


def match(base, seed, fourth):
    """The same three friends, foes and terrain for every fourth. The foes are an even match."""
    chance, rules = random.Random(seed), stock_rulebook(base)
    friends = chance.choices(list(archetypes(base).values()), k=3)
    budget = 4 * statistics.mean(hero.threat for hero in archetypes(base).values())
    foe = chance.choice([foe for foe in foes(base).values() if budget / 16 < foe.threat < budget])
    party = [renamed(archetypes(base)[fourth], "Fourth"), *muster(Group(p, 1) for p in friends)]
    chance.shuffle(party)
    party.sort(key=lambda profile: -profile.sheet.leadership)
    state = lineup(rules, party, Force("Party", temper="fearless"))
    state.terrain = chance.choice(foe.terrain)
    edit(state, Direct(FOES, foe.temper, foe.doctrine))
    for profile in muster([Group(foe, round(budget / foe.threat))]):
        edit(state, Enlist(FOES, profile.sheet))
    return state


def trial(base, seeds, fourth):
    """Its share of wins, and its turns with each special for every fight."""
    wins, used = 0, Counter()
    for seed in seeds:
        state, dice = match(base, seed, fourth), RandomDice(seed)
        for given in autoplay(state):
            events = apply(state, given, dice)
            used.update(
                {a.weapon for a in events if isinstance(a, e.Attacked) and a.figure == "Fourth"}
            )
        wins += state.winner == PARTY
    specials = stats_for(stock_rulebook(base), archetypes(base)[fourth].sheet).specials
    return wins / len(seeds), {weapon.name: used[weapon.name] / len(seeds) for weapon in specials}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=3000)
    parser.add_argument("--first", type=int, default=FIRST_PARTY)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.parties)
    for base in BASES:
        with ProcessPoolExecutor() as pool:
            results = list(pool.map(partial(trial, base, seeds), archetypes(base)))
        for name, (share, used) in zip(archetypes(base), results, strict=True):
            uses = ", ".join(f"{special} {turns:.2f}" for special, turns in used.items())
            print(f"{name:10} wins {share:.1%}; turns a fight: {uses}")
        shares = [share for share, _ in results]
        print(f"{base}: a spread of {100 * (max(shares) - min(shares)):.1f} points")


if __name__ == "__main__":
    main()
