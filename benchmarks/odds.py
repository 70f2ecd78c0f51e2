"""The duel solver beside icepool, both uncached, and on the largest fighters."""

import time
from dataclasses import astuple
from functools import partial
from timeit import repeat

from poltroon import duel_odds, parse_fighter
from poltroon.swordplay.duel import MAX_HP_WITH_STANCES, Duel
from poltroon.swordplay.stance_odds import solve_stances
from tests.support.icepool_duel import icepool_odds


def seconds(first, second):
    return min(repeat(lambda: duel_odds(first, second), number=1, repeat=5))


if __name__ == "__main__":
    even = parse_fighter("A"), parse_fighter("B")
    started = time.perf_counter()
    expected = icepool_odds(*even)
    theirs, ours = time.perf_counter() - started, seconds(*even)
    error = max(abs(a - b) for a, b in zip(astuple(duel_odds(*even)), expected, strict=True))
    print(f"even duel: icepool {theirs:.2f} s, solver {ours * 1000:.2f} ms")
    print(f"{theirs / ours:,.0f} times faster; largest difference {error:.1e}")
    largest = parse_fighter("A str=100 hero"), parse_fighter("B str=100")
    print(f"largest duel: {seconds(*largest):.2f} s")
    for hp in (6, MAX_HP_WITH_STANCES):
        fighters = parse_fighter(f"A hp={hp}"), parse_fighter(f"B hp={hp}")
        duel = Duel.between(*fighters, with_stances=True)
        best = min(repeat(partial(solve_stances, duel), number=1, repeat=5))
        print(f"with stances, {hp} hit points each: {best * 1000:.0f} ms")
