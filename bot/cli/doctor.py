"""`poltroon doctor`."""

import asyncio
import os
import shutil
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bot.cli import wording
from bot.cli.hosting import FAILED, diagnosis, new_bot
from bot.settings import Settings, load_settings
from poltroon.errors import BadInput
from storage import schema
from storage.errors import StorageError
from storage.migrations import migrations

LOW_DISK = 20 * 2**20

Finding = tuple[str, bool, str]  # what was checked, whether it is well, and the details


def doctor(options: Namespace) -> int:
    all_well = True
    for check, well, details in _findings(options.offline):
        print(f"{'ok ' if well else 'FIX'} {check}: {details}")
        if not well:
            all_well = False
    return 0 if all_well else FAILED


def _findings(offline: bool) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except BadInput as error:
        yield "settings", False, str(error)
        return
    yield "settings", True, wording.KEPT_FOR.format(days=settings.keep_days)
    yield "database", *_check_database(settings.database)
    if not settings.token:
        yield "token", False, wording.NO_TOKEN
    elif offline:
        yield "token", True, wording.TOKEN_UNTRIED
    else:
        yield from asyncio.run(_check_discord(settings))


def _check_database(path: Path) -> tuple[bool, str]:
    folder = path.resolve().parent
    if not os.access(folder, os.W_OK):
        return False, wording.BAD_FOLDER.format(folder=folder)
    if shutil.disk_usage(folder).free < LOW_DISK:
        return False, wording.DISK_FULL.format(folder=folder)
    if not path.exists():
        return True, wording.NO_DATABASE_YET.format(path=path)
    newest = len(migrations())
    try:
        version = schema.inspect(path, newest, "integrity_check")
    except StorageError as error:
        return False, str(error)
    finding = wording.SOUND_BUT_OLD if version < newest else wording.SOUND
    return True, finding.format(path=path)


async def _check_discord(settings: Settings) -> list[Finding]:
    import aiohttp
    import discord

    from bot.gateway.client import invite_link
    from bot.gateway.registration import lacks_user_install
    from bot.gateway.wording import HAS_ENDPOINT

    async with new_bot(settings) as bot:
        try:
            stale = await bot.examine()
        except discord.LoginFailure:
            return [("token", False, wording.REJECTED)]
        except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
            return [("token", False, diagnosis(error))]
        accepted = wording.TOKEN_ACCEPTED.format(link=invite_link(bot.application_id or 0))
        details = wording.STALE_COMMANDS.format(count=len(stale)) if stale else wording.REGISTERED
        is_off = lacks_user_install(bot.application)
        installs = wording.USER_INSTALL_OFF if is_off else wording.USER_INSTALL_ON
        findings = [("token", True, accepted), ("installs", True, installs)]
        if bot.application and bot.application.interactions_endpoint_url:
            findings.append(("endpoint", False, HAS_ENDPOINT))
        return [*findings, ("commands", not stale, details)]
