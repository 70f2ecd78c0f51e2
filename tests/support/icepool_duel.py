"""Swordplay written again from its rules as a Markov chain for icepool, to check the solver."""

import icepool

OUTCOMES = FIRST, SECOND, DRAW = (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 0, 0)


def icepool_odds(first, second, parries=frozenset()):
    """The hero parries at the given hit points, and hits elsewhere."""
    fighters = first, second
    heroic = [first.hero and not second.hero, second.hero and not first.hero]

    def total(i, out):
        return icepool.Die([0]) if out else icepool.d6 + heroic[i] + fighters[i].attack

    def damage(i, lands):
        rolled = icepool.d(fighters[i].strength) + fighters[i].damage - fighters[1 - i].armour
        return rolled.clip(1) if lands else icepool.Die([0])

    def settle(state, totals, *dealt):
        hp = [max(0, state[i] - dealt[1 - i]) for i in (0, 1)]
        if not all(hp):
            return int(hp[0] > 0), int(hp[1] > 0), 0, 0
        out = [
            max(0, state[2 + i] - 1)
            + (totals[i] == 1 and not fighters[i].steady)
            + (dealt[1 - i] > 0 and hp[i] == 1 and not fighters[i].tough)
            for i in (0, 1)
        ]
        return (*hp, *out)

    def exchange(state, *totals):
        lands = [totals[i] >= 6 and totals[1 - i] != 5 for i in (0, 1)]
        if all(lands) and state[:2] in parries:
            lands = [False, False]
        return icepool.map(
            lambda *dealt: settle(state, totals, *dealt),
            damage(0, lands[0]),
            damage(1, lands[1]),
            star=False,
        )

    def next_round(state):
        if state in OUTCOMES:
            return state
        return icepool.map(
            lambda *totals: exchange(state, *totals),
            total(0, state[2]),
            total(1, state[3]),
            star=False,
        )

    ending = icepool.Die([(first.hp, second.hp, 0, 0)]).map(next_round, repeat="inf", star=False)
    return [float(ending.probability(outcome)) for outcome in OUTCOMES]
