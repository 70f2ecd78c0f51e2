"""The time of a whole `poltroon forecast`, and of a round as the sides grow."""

import statistics
import subprocess
import sys
import time
from importlib import resources

from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Enlist
from poltroon.aacs.state import Encounter, Side
from poltroon.bestiary import archetypes, renamed
from poltroon.forecast import simulate

SIZES = (3, 6, 12, 21, 30)


def whole_command():
    scenario = resources.files("poltroon") / "data" / "ambush.toml"
    started = time.perf_counter()
    command = [sys.executable, "-m", "bot.cli", "forecast", str(scenario), "--json"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def seconds_a_round(figures):
    """A mirror match of the first three archetypes, over and over."""
    state, kinds = Encounter((Side("A"), Side("B")), range=3), list(archetypes().values())[:3]
    for side in (0, 1):
        for n in range(figures):
            edit(state, Enlist(side, renamed(kinds[n % 3], f"{side}.{n}").sheet))
    started = time.process_time()
    lengths = simulate(state, "benchmark", range(3000 // figures)).lengths
    return (time.process_time() - started) / sum(lengths.elements())


if __name__ == "__main__":
    median = statistics.median(whole_command() for _ in range(5))
    print(f"2,000 fights of four against six, start-up included: {median:.2f} s")
    sweeps = [{size: seconds_a_round(size) for size in SIZES} for _ in range(5)]
    for figures in SIZES:
        micro = min(sweep[figures] for sweep in sweeps) * 1e6
        print(f"{figures:2} a side: {micro:5.0f} µs a round, {micro / figures / 2:.0f} µs a figure")
