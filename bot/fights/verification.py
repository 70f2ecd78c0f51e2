"""Checking a finished fight's dice, and handing over its record."""

import asyncio
from dataclasses import replace

from bot import limits
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.fights import store, wording
from bot.fights.fight import Fight, T
from bot.fights.runner import is_gm
from bot.fights.screens import verdict_screen
from bot.ui.screen import Download
from bot.ui.words import countdown
from poltroon.records.record import Record
from poltroon.records.verification import verify_file
from storage import fights
from storage.database import Reader


async def record_of(db: Reader, fight: Fight[T]) -> Record:
    snapshot = fight.snapshot
    seeds = fight.public_seeds()
    steps = await store.entries(db, fight)
    return Record.of(
        snapshot.game.kind, snapshot.game_state(), fight.rules, seeds=seeds, steps=steps
    )


async def verify_upload(caller: Caller, data: bytes) -> None:
    await caller.show(verdict_screen(await caller.read(verify_file, data)))


async def verify_fight(caller: Caller) -> None:
    """Verify the fight whose button was pressed, or else the last to finish in the channel."""
    id_ = caller.control.subject or await fights.last_finished(caller.db, caller.channel)
    if id_ is None:
        raise Refusal(wording.NONE_FINISHED)
    fight = await store.by_id(caller.services, id_)
    if not fight or fight.row.channel_id != caller.channel:
        raise Refusal(wording.GONE)
    if not (fight.ended and fight.row.drawn):
        raise Refusal(wording.NOT_FINISHED)
    record = await record_of(caller.db, fight)
    data = await asyncio.to_thread(record.to_bytes)
    verdict = await caller.compute(verify_file, data)
    download = None
    if fight.snapshot.has_secrets() and not await is_gm(caller, fight):
        remark = wording.RECORD_HIDDEN
    elif len(data) > limits.DOWNLOAD_BYTES:
        remark = wording.RECORD_TOO_LARGE
    else:
        download = Download(f"{fight.row.kind}-{fight.row.id}.json", data)
        remark = wording.RECORD_WITH_SECRETS if fight.snapshot.has_secrets() else wording.RECORD
    verdict.title = fight.snapshot.given_title() or verdict.title
    screen = verdict_screen(verdict, remark, fight.public_seeds())
    ended = wording.ENDED_AT.format(kind=fight.row.kind, when=countdown(fight.row.ended_at or 0))
    if not caller.control and await fights.has_newer(caller.db, caller.channel, id_):
        ended += wording.NOT_THE_NEWEST
    await caller.show(replace(screen, content=ended), download)
