"""Which campaign a channel belongs to."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache

from poltroon.rulebook.book import Rulebook, with_house_rules
from storage import campaigns
from storage.campaigns import DEFAULT, CampaignRow
from storage.database import Database, Transaction

_NOWHERE = CampaignRow(  # stands in for a campaign outside a server
    id=0,
    name=DEFAULT,
    house_rules="{}",
    wounds_carry=False,
    channels=frozenset(),
    gms=frozenset(),
    gm_role=None,
)


_rulebooks: LRUCache[str, Rulebook] = LRUCache(64)


async def rules_of(campaign: CampaignRow) -> Rulebook:
    text = campaign.house_rules
    if text not in _rulebooks:
        rules = await asyncio.to_thread(lambda: with_house_rules(json.loads(text)))
        return _rulebooks.setdefault(text, rules)
    return _rulebooks[text]


class Campaigns:
    """Each server's campaigns, cached because every click asks for them.

    One process owns the database, so every change passes through `changing`.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_guild: LRUCache[int, list[CampaignRow]] = LRUCache(4096)
        self._changes = 0

    async def of_guild(self, guild: int) -> list[CampaignRow]:
        """A server's campaigns, with the default one first."""
        while guild not in self._by_guild:
            changes = self._changes
            rows = await campaigns.of_guild(self._db, guild)
            if not rows:
                async with self._db.write() as tx:
                    await campaigns.ensure(tx, guild, DEFAULT)
            elif changes == self._changes:
                self._by_guild[guild] = rows
        return self._by_guild[guild]

    async def at(self, guild: int, *places: int | None) -> CampaignRow:
        """The campaign of the first of these channels that has one, or else the default."""
        if not guild:
            return _NOWHERE
        rows = await self.of_guild(guild)
        for place in places:
            for row in rows:
                if place in row.channels:
                    return row
        return rows[0]

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Transaction]:
        async with self._db.write() as tx:
            yield tx
        self._changes += 1
        self._by_guild.clear()
