"""Checking a finished fight's dice, and handing over its record."""

from collections.abc import Mapping
from typing import Any

from bot import limits
from bot.sessions.caller import Caller, Press
from bot.sessions.fight import Fight
from bot.sessions.host import Host
from bot.sessions.services import Services
from bot.tables import EncounterTable
from bot.text.refusals import Refusal
from bot.text.screen import Control, Download
from bot.text.verdicts import verdict_screen
from poltroon.record import Record, read_record
from poltroon.verify import Verdict, verify
from storage import fights


def _verify_file(data: bytes) -> Verdict:
    return verify(read_record(data))


def has_secrets(fight: Fight[Any]) -> bool:
    return isinstance(fight.table, EncounterTable) and fight.table.hidden


async def record_of(host: Host[Any], fight: Fight[Any]) -> Record:
    return Record(
        format="poltroon-fight",
        kind=host.kind,
        seeds=fight.public_seeds(),
        steps=await host.entries(fight),
        result=fight.table.state.result(),
        rulebook=fight.rules.as_data(),
    )


class Proofs:
    def __init__(self, services: Services, hosts: Mapping[str, Host[Any]]) -> None:
        self.services, self.hosts = services, hosts

    async def _check(self, caller: Caller, data: bytes) -> Verdict:
        with self.services.simulating(caller):
            return await self.services.workers.run(_verify_file, data)

    async def verify_file(self, caller: Caller, data: bytes) -> None:
        await caller.outlet.whisper(verdict_screen(await self._check(caller, data)))

    async def verify_latest(self, caller: Caller) -> None:
        latest = await fights.last_finished(self.services.db, caller.channel)
        if latest is None:
            raise Refusal(
                "No fight has finished in this channel. A seed is revealed only at the end;"
                " to check an exported fight, attach it under `file:`."
            )
        await self.press_verify(caller, Press(Control("verify", latest)))

    async def press_verify(self, caller: Caller, press: Press) -> None:
        found = await fights.by_id(self.services.db, press.control.subject)
        host = self.hosts[found.kind if found else "duel"]
        fight = await host.load(caller, press.control)
        if not (fight.ended and fight.row.drawn):
            raise Refusal("A fight can be checked once it has rolled dice and ended.")
        data = (await record_of(host, fight)).to_bytes()
        verdict = await self._check(caller, data)
        download = None
        if has_secrets(fight) and not await host.is_gm(fight, caller):
            remark = "The foes are hidden, so only the GM can fetch the full record."
        elif len(data) > limits.DOWNLOAD_BYTES:
            remark = "The record is too large to attach."
        else:
            download = Download(f"{host.kind}-{fight.row.id}.json", data)
            remark = "To check it without trusting me, run `poltroon verify` on this file."
            remark += " It shows the hidden foes' numbers." * has_secrets(fight)
        await caller.outlet.whisper(verdict_screen(verdict, remark), download)
