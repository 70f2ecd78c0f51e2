"""Forgetting someone who only looked in on a fight. The fight belongs to those who played it."""

from typing import Any

from bot.core.services import Services
from bot.fights import store
from bot.fights.fight import Fight
from bot.fights.locks import lock
from poltroon.records.record import Entry
from storage import fights, retention
from storage.database import Transaction


async def forget_visits(services: Services, user: int) -> None:
    for id_ in await retention.fight_ids(services.db, "user", user):
        if row := await fights.by_id(services.db, id_):
            async with lock(services, row.kind, row.channel_id, id_):
                fight = await store.by_id(services, id_)
                if fight and user not in {fight.row.owner_id, *fight.snapshot.people()}:
                    await _forget(services, fight, user)


async def _forget(services: Services, fight: Fight[Any], user: int) -> None:
    entries = await store.entries(services.db, fight)
    # A replay begins with the last whole position before the first die.
    rolled = next((n for n, entry in enumerate(entries) if entry.dice), len(entries))
    begun = max((n for n, entry in enumerate(entries[: rolled + 1]) if entry.start), default=rolled)
    fight.snapshot.forget(user)
    fight.row.snapshot = fight.snapshot.dump()
    async with services.db.write() as tx:
        for step, entry in enumerate(entries, 1):
            blank = _without(entry, user, is_set_up=step <= begun)
            if blank != entry:
                text = blank.model_dump_json(exclude_defaults=True)
                await fights.rewrite_entry(tx, fight.row.id, step, text.encode())
        await fights.save(tx, fight.row, fight.stored)
        await fights.drop_participant(tx, fight.row.id, user)
        await _rewrite_checkpoints(tx, fight, user)
    services.warm.pop(fight.row.id, None)


async def _rewrite_checkpoints(tx: Transaction, fight: Fight[Any], user: int) -> None:
    """Forget the user in each checkpoint. Drop those up to the last in which they had a seat."""
    kept: list[tuple[int, bytes]] = []
    for step, stored in await fights.checkpoints(tx, fight.row.id):
        snapshot = fight.snapshot.load(stored, fight.rules)
        if user in snapshot.people():
            kept.clear()
        else:
            snapshot.forget(user)
            kept.append((step, snapshot.dump()))
    await fights.drop_checkpoints(tx, fight.row.id)
    for step, stored in kept:
        await fights.add_checkpoint(tx, fight.row.id, step, stored, len(kept))


def _without(entry: Entry, user: int, is_set_up: bool) -> Entry:
    """A log entry with no trace of the user."""
    blanks: dict[str, object] = {}
    if is_set_up:  # these steps name the figures that came and went, and no replay needs them
        blanks["moves"] = []
        blanks["events"] = []
    if entry.by == str(user):
        blanks["by"] = None
    return entry.model_copy(update=blanks)
