"""`poltroon forecast`."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Iterable
from functools import partial

from bot.cli import console
from bot.encounter.gm.screens.forecasts import forecast_screen
from bot.workers import cores, new_pool
from poltroon.aacs.view import view
from poltroon.forecasts.simulation import Forecast, batches, simulate
from poltroon.sides import SIDES

BATCH = 100
MOST_BATCHES = 2000
WORTH_A_POOL = 300  # fights; fewer are done before other processes could start


def forecast(options: Namespace) -> None:
    scenario = console.scenario(options)
    state = scenario.encounter
    seed = secrets.token_hex(8) if options.seed is None else options.seed
    play = partial(simulate, state, seed, script=scenario.script)
    todo = batches(options.fights, max(BATCH, options.fights // MOST_BATCHES))
    jobs = min(options.jobs or cores(), len(todo))
    if jobs == 1 or options.fights <= WORTH_A_POOL:
        result = _gather(map(play, todo), len(todo))
    else:
        pool = new_pool(jobs)
        try:
            result = _gather(pool.map(play, todo), len(todo))
        finally:
            pool.shutdown(cancel_futures=True)
    if not options.json:
        console.show_screen(forecast_screen(result, view(state), is_rolled=False))
        return
    console.show_json(
        {
            "fights": result.fights,
            "wins": {state.sides[side].name: result.chance(side) for side in SIDES},
            "margins": {state.sides[side].name: result.margin(side) for side in SIDES},
            "draws": result.chance(None),
            "median_rounds": result.length(0.5),
            "falls": {name: result.risk(name) for name in state.named},
        }
    )


def _gather(parts: Iterable[Forecast], count: int) -> Forecast:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        parts = track(parts, "Fighting", count, console=Console(stderr=True), transient=True)
    return sum(parts, Forecast())
