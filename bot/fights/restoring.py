"""After a backup is restored, each fight in progress gets a new seed.

The fight may have ended after the backup was made, and its players then hold the old one.
"""

from collections.abc import Mapping
from typing import Any

from bot.core.services import Services
from bot.fights import store
from bot.fights.runner import FightRunner, unprompted
from bot.fights.screens import seal
from bot.fights.update import Purpose
from bot.ui.screen import Screen
from storage import restores


async def reseed_if_restored(
    services: Services, runners: Mapping[str, FightRunner[Any, Any]]
) -> None:
    if not await restores.is_a_backup(services.db):
        return
    for id_ in await restores.fights_in_progress(services.db):
        fight = await store.by_id(services, id_)
        assert fight
        row = fight.row
        caller = unprompted(services, row)
        update = runners[row.kind].update_type(
            fight, caller, Purpose("restore", "rescue"), is_gm=False
        )
        fight.reseed()
        fight.backlog.append(_notice(row.kind, fight.seed.commitment))
        row.message_id = None  # by now that message may show something later
        fight.pinged = set()
        await store.commit(update)
    await restores.unmark(services.db)


def _notice(kind: str, commitment: str) -> Screen:
    line = (
        f"My host has restored a backup, so this {kind} goes on from where it then stood."
        " Its dice from here on have a new seal."
    )
    return Screen("Restored", (line,), footer=seal(commitment), tone="warning")
