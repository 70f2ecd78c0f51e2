"""Rating a lobby by forecast, after the click is answered and only while a worker can be spared."""

import logging
from collections.abc import Awaitable, Callable
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

from bot.core.budget import JOB
from bot.core.caller import Caller
from bot.encounter.state import seats
from bot.encounter.state.parts import Rating
from bot.encounter.state.snapshot import EncounterFight
from bot.fights import store
from bot.fights.locks import lock
from poltroon.forecasts.balance import party_chances

log = logging.getLogger(__name__)

FIGHTS = 120
MOST_WAITING = 4  # lobbies; any more go unrated until they next change


async def rate(
    caller: Caller,
    fight: EncounterFight,
    deliver: Callable[[Caller, EncounterFight], Awaitable[None]],
) -> None:
    snapshot, services, id_ = fight.snapshot, caller.services, fight.row.id
    if fight.ended or snapshot.state.round or services.load.is_heavy:
        services.to_rate.pop(id_, None)
        return
    services.workers.warm_up("poltroon.forecasts.picking")
    lineup, state = seats.lineup(snapshot.state), snapshot.state.copy()
    is_rated = snapshot.table.rating and snapshot.table.rating.lineup == lineup
    is_crowded = len(services.to_rate.keys() - {id_}) >= MOST_WAITING
    if is_rated or is_crowded or not all(side.standing or side.coming for side in state.sides):
        return
    services.to_rate[id_] = lineup
    try:
        async with services.lock("rating"):
            if services.to_rate.get(id_) != lineup:
                return
            # Nobody asked for it, so it counts against the server and no user.
            server = replace(caller, user=0)
            chances = await server.compute_in_turn(party_chances, state, lineup, FIGHTS, JOB)
    except (BrokenProcessPool, TimeoutError):
        log.warning("Fight %d could not be rated", id_)
        return
    finally:
        if services.to_rate.get(id_) == lineup:
            del services.to_rate[id_]
    if chances is None:
        return
    async with lock(services, fight.row.kind, fight.row.channel_id):
        now = await store.by_id(services, id_)
        if (
            now
            and now.row.channel_id == caller.channel
            and seats.lineup(now.snapshot.state) == lineup
        ):
            now.snapshot.table.rating = Rating(lineup, *chances)
            now.row.snapshot = now.snapshot.dump()
            await deliver(caller, now)
