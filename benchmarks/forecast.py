"""The time of a whole `poltroon forecast`, and of a round as the sides grow.

With --against and a checkout of another release, the two take turns on the same scenarios.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import asdict
from importlib import resources

import tomli_w

from poltroon.figures.bestiary import archetypes
from poltroon.rulebook.book import default_rulebook

SIZES = (4, 8, 16, 30)
TURNS = 120
# Plays a few fights for each line that it reads. It runs in any release.
TIMER = """
import sys, time
from poltroon import read_scenario
try:
    from poltroon.forecasts.simulation import simulate
except ImportError:  # up to 1.1.0
    from poltroon.forecast import simulate
state = read_scenario(sys.argv[1].encode()).encounter
for seed in sys.stdin:
    started = time.process_time()
    lengths = simulate(state, seed, range(1 + 200 // len(state.named))).lengths
    print(time.process_time() - started, sum(lengths.elements()), flush=True)
"""


def whole_command():
    scenario = resources.files("poltroon") / "data" / "ambush.toml"
    started = time.perf_counter()
    command = [sys.executable, "-m", "bot.cli", "forecast", str(scenario), "--json"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def mirror_match(figures, abilities):
    """The ready-made figures in turn, with all their abilities or with none."""
    kinds = list(archetypes("fantasy").values())
    weapons = default_rulebook().weapons

    def figure(side, n):
        keys = asdict(kinds[n % len(kinds)].sheet) | {"name": f"{side}{n}"}
        if not abilities:
            del keys["abilities"], keys["attacks"]
            keys["weapons"] = [
                w for w in keys["weapons"] if w not in weapons or not weapons[w].special
            ]
        return keys

    sides = [
        {"name": side, "temper": "fearless", "figures": [figure(side, n) for n in range(figures)]}
        for side in "AB"
    ]
    return tomli_w.dumps({"range": 4, "side": sides})


def microseconds_a_round(figures, cases):
    """The cases take short turns, so that a slow spell of the machine falls on all alike."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    timers = {
        case: subprocess.Popen(
            [sys.executable, "-c", TIMER, mirror_match(figures, able)], cwd=at, **pipes
        )
        for case, (able, at) in cases.items()
    }
    seconds = Counter()
    rounds = Counter()
    for turn in range(TURNS):
        for case, timer in timers.items():
            print(turn, file=timer.stdin, flush=True)
            taken, played = timer.stdout.readline().split()
            seconds[case] += float(taken)
            rounds[case] += int(played)
    for timer in timers.values():
        timer.communicate()
    return {case: 1e6 * seconds[case] / rounds[case] for case in cases}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="CHECKOUT")
    options = parser.parse_args()
    median = statistics.median(whole_command() for _ in range(5))
    print(f"2,000 fights of four against six, start-up included: {median:.2f} s")
    cases = {"no abilities": (False, "."), "abilities": (True, ".")}
    if options.against:
        cases["no abilities in the other release"] = False, options.against
        cases["abilities in the other release"] = True, options.against
    for figures in SIZES:
        times = microseconds_a_round(figures, cases).items()
        print(f"{figures:2} a side, µs a round: " + ", ".join(f"{c} {t:.0f}" for c, t in times))


if __name__ == "__main__":
    main()
