"""`poltroon forecast`."""

import math
import secrets
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable
from functools import partial

from bot.cli import console
from bot.core.budget import JOB
from bot.encounter.gm.screens.forecasts import forecast_screen
from bot.workers import cores, new_pool
from poltroon.aacs.view import view
from poltroon.forecasts.simulation import Forecast, simulate
from poltroon.sides import SIDES

BATCH = 100
MOST_BATCHES = 2000
SAMPLE = 5  # fights that are played first, to learn how long one takes
WORTH_A_POOL = 300  # fights; fewer are done before other processes could start


def forecast(options: Namespace) -> None:
    scenario = console.scenario(options)
    state = scenario.encounter
    seed = secrets.token_hex(8) if options.seed is None else options.seed
    result = _play(partial(simulate, state, seed, script=scenario.script), options)
    if not options.json:
        console.show_screen(forecast_screen(result, view(state), False, asked=options.fights))
        return
    console.show_json(
        {
            "fights": result.fights,
            "wins": {state.sides[side].name: result.chance(side) for side in SIDES},
            "margins": {state.sides[side].name: result.margin(side) for side in SIDES},
            "draws": result.chance(None),
            "too_large": result.too_large / result.fights,
            "median_rounds": result.length(0.5),
            "falls": {name: result.risk(name) for name in state.named},
        }
    )


def _play(play: Callable[[range], Forecast], options: Namespace) -> Forecast:
    """Only the batches' size depends on the clock, so a seed always gives the same result."""
    started = time.process_time()
    sample = play(range(min(SAMPLE, options.fights)))
    if sample.too_large == sample.fights:
        return sample  # the rest would take many minutes to say the same
    seconds_each = max(time.process_time() - started, 0.001) / sample.fights
    size = min(max(BATCH, options.fights // MOST_BATCHES), math.ceil(JOB.seconds / seconds_each))
    rest = range(sample.fights, options.fights)
    todo = [rest[first : first + size] for first in range(0, len(rest), size)]
    jobs = min(options.jobs or cores(), len(todo))
    if jobs <= 1 or options.fights <= WORTH_A_POOL:
        return sample + _gather(map(play, todo), len(todo))
    pool = new_pool(jobs)
    try:
        return sample + _gather(pool.map(play, todo), len(todo))
    finally:
        pool.shutdown(cancel_futures=True)


def _gather(parts: Iterable[Forecast], count: int) -> Forecast:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        parts = track(parts, "Fighting", count, console=Console(stderr=True), transient=True)
    return sum(parts, Forecast())
