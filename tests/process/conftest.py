import itertools

import pytest
import pytest_asyncio

from tests.support.process import BotProcess, Table
from tests.support.stand_in import StandIn

_channels = itertools.count(1)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    """One process for a whole module: each test plays in a channel of its own."""
    async with StandIn() as discord, BotProcess(discord, tmp_path_factory.mktemp("bot")) as process:
        yield process


@pytest.fixture
def discord(bot):
    bot.discord.faults.clear()
    bot.discord.quirks.clear()
    return bot.discord


@pytest.fixture
def table(discord):
    return Table(discord, next(_channels), players=2, foes="4 zombies", range=2, doctrine="plain")
