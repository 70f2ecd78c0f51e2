"""Forecasts and balance advice, worked out in other processes with dice of their own."""

import asyncio
import secrets
from dataclasses import replace

from bot.sessions.caller import Caller
from bot.sessions.encounter.host import Encounters
from bot.sessions.encounter.seats import FOES, PARTY
from bot.sessions.encounter.setup import Setup, afresh, build_table, enlist_party
from bot.sessions.library import Library
from bot.text.forecasts import balance_screen, forecast_screen
from bot.text.refusals import Refusal
from poltroon.aacs.forecast import Forecast, batches, simulate
from poltroon.aacs.sheet import refit
from poltroon.aacs.state import Encounter
from poltroon.aacs.view import view
from poltroon.balance import balance
from poltroon.foes import find_kind
from storage import fights

BATCH = 100
BALANCE_FIGHTS = 200


class Forecasts:
    def __init__(self, host: Encounters) -> None:
        self.host, self.services = host, host.services

    async def _position(self, library: Library, setup: Setup | None, from_start: bool) -> Encounter:
        """The channel's encounter, or a set-up. Active characters fill an empty party."""
        if setup:
            state = (await build_table(library, setup)).state
        else:
            authority = await self.host.look(library.caller, ended_too=from_start)
            authority.require_gm()
            table = authority.fight.table
            state = afresh(table) if from_start and table.state.round else table.state
        if not state.sides[PARTY].figures:
            enlist_party(state, await library.party())
        if not state.sides[PARTY].figures:
            raise Refusal(
                "There is no party to try it against. Start an encounter and have players **Join**,"
                " or have them save characters with `/character create`."
            )
        return state

    async def forecast(
        self, caller: Caller, setup: Setup | None, from_start: bool, count: int
    ) -> None:
        state = await self._position(await Library.at(self.services, caller), setup, from_start)
        if not state.sides[FOES].figures:
            raise Refusal("There are no foes. `/gm reinforce` adds some.")
        seed, todo, workers = secrets.token_hex(8), batches(count, BATCH), self.services.workers

        async def work() -> Forecast:
            # A batch at a time, so that other people's jobs get their turns.
            done = Forecast()
            while todo:
                done += await workers.run(simulate, state, seed, todo.pop())
            return done

        with self.services.simulating(caller):
            parts = await asyncio.gather(*(work() for _ in range(workers.processes or 1)))
        await caller.outlet.whisper(forecast_screen(sum(parts, Forecast()), view(state)))

    async def balance(self, caller: Caller, typed: str) -> None:
        library = await Library.at(self.services, caller)
        foe = find_kind(typed, await library.bestiary())
        running = await fights.is_busy(self.host.db, caller.channel, self.host.kind)
        party = await self._position(library, None if running else Setup(foes=foe.name), True)
        foe = replace(foe, sheet=refit(party.rules, foe.sheet))
        with self.services.simulating(caller):
            seed = secrets.token_hex(8)
            advice = await self.services.workers.run(balance, party, foe, seed, BALANCE_FIGHTS)
        await caller.outlet.whisper(balance_screen(advice, view(party).sides[PARTY], foe.name))
