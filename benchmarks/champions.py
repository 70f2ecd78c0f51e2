"""How closely a champions' duel follows an encounter, and what always challenging gains."""

import argparse
import random
import statistics
from concurrent.futures import ProcessPoolExecutor

from benchmarks.heroes import match
from poltroon.aacs.champions import fit_to_duel
from poltroon.aacs.doctrine.autoplay import autoplay
from poltroon.aacs.doctrine.challenges import accepts, best_answer, pairing
from poltroon.aacs.edits import edit
from poltroon.aacs.engine import apply
from poltroon.aacs.orders import Challenge, Enlist
from poltroon.aacs.state import Encounter, Force
from poltroon.dice import RandomDice
from poltroon.figures.bestiary import archetypes, stock
from poltroon.forecasts.simulation import simulate
from poltroon.rulebook.book import default_rulebook
from poltroon.sides import FOES, PARTY, SIDES

FIRST = 100_000  # the conversion was fitted on other pairs


def gaps(seed):
    """From sword range, and from a rolled one. A draw counts as half a win."""
    pair, found = random.Random(seed).sample(list(stock("fantasy").values()), 2), []
    for opening in (2, 0):
        sides = Force("A", temper="fearless"), Force("B", temper="fearless")
        state = Encounter(sides, range=opening).bind(default_rulebook())
        for side, profile in zip(SIDES, pair, strict=True):
            edit(state, Enlist(side, profile.sheet))
        odds = pairing(state, *state.named, False).odds
        forecast = simulate(state, str(seed), range(200))
        fought = forecast.chance(PARTY) + forecast.chance(None) / 2
        found.append(abs(odds.first + odds.draw / 2 - fought))
    return found


def best_challenge(state):
    """The party's best chance among the duels that the foes would accept."""
    ours, theirs = ([figure.name for figure in fit_to_duel(state, side)] for side in SIDES)
    answers = [best_answer(state, name, theirs, False) for name in ours]
    taken = [answer for answer in answers if accepts(state, FOES, answer.odds)]
    return max(taken, key=lambda answer: answer.odds.first, default=None)


def wins(seed):
    """Of 40 fights without a challenge and with one, and how many had a duel."""
    fourth = random.Random(-seed).choice(list(archetypes("fantasy")))
    start, won, duels = match("fantasy", seed, fourth), [0, 0], 0
    for challenges in (False, True):
        for number in range(40):
            state, dice = start.copy(), RandomDice(f"{seed}:{number}")
            while state.phase != "move":
                apply(state, next(autoplay(state)), dice)
            if challenges and (found := best_challenge(state)):
                edit(state, Challenge(found.champions))
                duels += 1
            for given in autoplay(state):
                apply(state, given, dice)
            won[challenges] += state.winner == PARTY
    return *won, duels


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=400)
    seeds = range(FIRST, FIRST + parser.parse_args().trials)
    with ProcessPoolExecutor() as pool:
        near, rolled = (
            statistics.mean(found) for found in zip(*pool.map(gaps, seeds), strict=True)
        )
        print(f"mean gap: {near:.1%} from sword range, {rolled:.1%} from a rolled range")
        never, always, duels = (
            sum(n) / (40 * len(seeds)) for n in zip(*pool.map(wins, seeds), strict=True)
        )
    print(f"never challenging wins {never:.1%}, always {always:.1%}; accepted in {duels:.0%}")


if __name__ == "__main__":
    main()
