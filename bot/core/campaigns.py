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

_NOWHERE = CampaignRow(0, DEFAULT, "{}", False, frozenset(), frozenset(), None)


_rulebooks: LRUCache[str, Rulebook] = LRUCache(64)


async def rules_of(campaign: CampaignRow) -> Rulebook:
    if (text := campaign.house_rules) not in _rulebooks:
        rules = await asyncio.to_thread(lambda: with_house_rules(json.loads(text)))
        return _rulebooks.setdefault(text, rules)
    return _rulebooks[text]


class Campaigns:
    """Cached, since every click asks. One process owns the database, so changes all pass here."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_guild: LRUCache[int, list[CampaignRow]] = LRUCache(4096)
        self._changes = 0

    async def of_guild(self, guild: int) -> list[CampaignRow]:
        """The default campaign comes first."""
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
        return next((row for place in places for row in rows if place in row.channels), rows[0])

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Transaction]:
        async with self._db.write() as tx:
            yield tx
        self._changes += 1
        self._by_guild.clear()
