"""Forecasts and balance advice, worked out in other processes with dice of their own."""

import asyncio
import secrets
from dataclasses import replace

from bot.campaign.library import Library
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.authority import look
from bot.encounter.screens.forecasts import balance_screen, forecast_screen
from bot.encounter.seats import FOES, PARTY
from bot.encounter.setup import Setup, afresh, build_snapshot, enlist_party
from poltroon.aacs.sheet import refit
from poltroon.aacs.state import Encounter
from poltroon.aacs.view import view
from poltroon.balance import balance
from poltroon.foes import find_kind
from poltroon.forecast import Forecast, batches, simulate
from storage import fights

BATCH = 100
BALANCE_FIGHTS = 200


async def _position(library: Library, setup: Setup | None, from_start: bool) -> Encounter:
    """The channel's encounter, or a set-up. Active characters fill an empty party."""
    if setup:
        state = (await build_snapshot(library, setup)).state
    else:
        seen = await look(library.caller, ended_too=from_start)
        seen.require_gm()
        state = afresh(seen.snapshot) if from_start and seen.state.round else seen.state
    if not state.sides[PARTY].figures:
        enlist_party(state, await library.party())
    if not state.sides[PARTY].figures:
        raise Refusal(wording.NO_PARTY)
    return state


async def forecast(caller: Caller, setup: Setup | None, from_start: bool, count: int) -> None:
    state = await _position(await Library.at(caller), setup, from_start)
    if not state.sides[FOES].figures:
        raise Refusal(wording.NO_FOES)
    seed, todo, workers = secrets.token_hex(8), batches(count, BATCH), caller.services.workers

    async def work() -> Forecast:
        # A batch at a time, so that other people's jobs get their turns.
        done = Forecast()
        while todo:
            done += await workers.run(simulate, state, seed, todo.pop())
        return done

    with caller.simulating():
        parts = await asyncio.gather(*(work() for _ in range(workers.processes or 1)))
    await caller.show(forecast_screen(sum(parts, Forecast()), view(state)))


async def advise(caller: Caller, typed: str) -> None:
    library = await Library.at(caller)
    foe = find_kind(typed, await library.bestiary())
    running = await fights.is_busy(caller.db, caller.channel, "encounter")
    party = await _position(library, None if running else Setup(foes=foe.name), True)
    foe = replace(foe, sheet=refit(party.rules, foe.sheet))
    advice = await caller.compute(balance, party, foe, secrets.token_hex(8), BALANCE_FIGHTS)
    await caller.show(balance_screen(advice, view(party).sides[PARTY], foe.name))
