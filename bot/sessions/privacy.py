"""Exporting and deleting a user's or a server's data."""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from bot import limits
from bot.sessions.administration import require_manager
from bot.sessions.caller import Caller, Press
from bot.sessions.host import Host
from bot.sessions.proofs import has_secrets, record_of
from bot.sessions.services import Services
from bot.text.screen import Button, Control, Download, note
from bot.text.words import count
from storage import fights, retention
from storage.retention import Holder

FIGHTS_PER_FILE = 500

_WARNINGS: dict[Holder, str] = {
    "user": (
        "Delete your characters, prepared encounters, duelling record and finished fights, on"
        " every server?"
    ),
    "server": (
        "Delete this server's campaigns, characters, monsters, records and fights, even those in"
        " progress?"
    ),
}


def _id(caller: Caller, holder: Holder) -> int:
    if holder == "user":
        return caller.user
    require_manager(caller)
    return caller.guild


def _holder(press: Press) -> Holder:
    return "server" if press.arg(0) == "server" else "user"


class Privacy:
    def __init__(self, services: Services, hosts: Mapping[str, Host[Any]]) -> None:
        self.services, self.hosts = services, hosts

    async def export(self, caller: Caller, holder: Holder, start: int = 0) -> None:
        """A zip file, or the next of several."""
        db, id_, data = self.services.db, _id(caller, holder), io.BytesIO()
        ids = await retention.fight_ids(db, holder, id_)
        done = start
        with (
            self.services.simulating(caller),
            zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            if not start:
                archive.writestr(
                    "data.json", json.dumps(await retention.holdings(db, holder, id_), indent=1)
                )
            while (
                done < min(len(ids), start + FIGHTS_PER_FILE)
                and data.tell() < limits.DOWNLOAD_BYTES * 0.8
            ):
                archive.writestr(f"fights/{ids[done]}.json", await self._fight(caller, ids[done]))
                done += 1
        more = [Button("Next file", Control("data-export", 0, "", (holder, str(done))))] * (
            done < len(ids)
        )
        text = f"Everything stored, with {count(done - start, 'fight')} of {len(ids):,}."
        await caller.outlet.whisper(
            note(text, *more), Download(f"poltroon-{holder}-data.zip", data.getvalue())
        )

    async def _fight(self, caller: Caller, id_: int) -> bytes:
        found = await fights.by_id(self.services.db, id_)
        if not found:
            return b'{"withheld": "deleted meanwhile"}'
        host = self.hosts[found.kind]
        fight = await host.revive(found)
        # The record of a fight in progress would show the other side's orders.
        if caller.user != fight.row.owner_id and (has_secrets(fight) or not fight.ended):
            return b'{"withheld": "in progress or with hidden foes: only its GM can export it"}'
        return (await record_of(host, fight)).to_bytes()

    async def export_more(self, caller: Caller, press: Press) -> None:
        await self.export(caller, _holder(press), press.number(1))

    async def ask_to_delete(self, caller: Caller, holder: Holder) -> None:
        button = Button(
            "Delete it all", Control("data-delete", _id(caller, holder), "", (holder,)), "danger"
        )
        await caller.outlet.whisper(note(f"{_WARNINGS[holder]} This cannot be undone.", button))

    async def delete(self, caller: Caller, press: Press) -> None:
        holder = _holder(press)
        async with self.services.campaigns.changing() as tx:
            waiting = await retention.erase(tx, holder, _id(caller, holder))
        self.services.warm.clear()
        rest = (
            f" You are in {count(waiting, 'fight')} in progress; each goes within an hour of its"
            " end."
        )
        await caller.tell("Deleted." + rest * bool(waiting))
