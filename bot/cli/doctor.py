"""`poltroon doctor`."""

import asyncio
import os
import platform
import shlex
import shutil
import stat
from argparse import Namespace
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli import wording
from bot.cli.hosting import FAILED, diagnosis, new_bot
from bot.settings import Settings, load_settings
from poltroon.errors import BadInput
from storage import ownership, schema
from storage.errors import StorageError
from storage.migrations import migrations

if TYPE_CHECKING:
    from bot.gateway.client import Poltroon

LOW_DISK = 20 * 2**20
TOKEN_FILES = (Path(".env"), Path("/etc/poltroon.env"))  # the second is the systemd service's
OWNER_IN_HEADER = slice(68, 72)  # where a SQLite file keeps its application id

Finding = tuple[str, bool, str]  # what was checked, whether it is well, and the details


def doctor(options: Namespace) -> int:
    all_well = True
    for check, well, details in _findings(options.offline, options.channel):
        print(f"{'ok ' if well else 'FIX'} {check}: {details}")
        if not well:
            all_well = False
    return 0 if all_well else FAILED


def _findings(offline: bool, channel: int | None) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except BadInput as error:
        yield "settings", False, str(error)
        return
    if channel:  # this report is for sharing, so it names no path and no application
        yield "versions", True, _versions()
    else:
        yield "settings", True, wording.KEPT_FOR.format(days=settings.keep_days)
        yield "database", *_check_database(settings.database)
        yield from _check_privacy(wording.THE_TOKEN, filter(_holds_token, TOKEN_FILES))
        yield from _check_privacy(wording.THE_DATA, _database_files(settings.database))
    if not settings.token:
        yield "token", False, wording.NO_TOKEN
    elif offline:
        yield "token", True, wording.TOKEN_UNTRIED
    else:
        yield from asyncio.run(_check_discord(settings, channel))


def _versions() -> str:
    return wording.VERSIONS.format(
        poltroon=metadata.version("poltroon"),
        library=metadata.version("discord.py"),
        python=platform.python_version(),
        system=platform.system(),
    )


def _check_privacy(what: str, files: Iterable[Path]) -> Iterator[Finding]:
    if os.name != "posix":  # Windows has no such modes, and reports every file as open to all
        return
    exposed = [str(path.absolute()) for path in files if _others_can_read(path)]
    if exposed:
        yield "privacy", False, wording.OTHERS_CAN_READ.format(what=what, paths=shlex.join(exposed))


def _others_can_read(path: Path) -> bool:
    try:
        return bool(path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH))
    except OSError:  # such as a -wal file that has just gone
        return False


def _beginning(path: Path, length: int) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(length)
    except OSError:
        return b""


def _holds_token(path: Path) -> bool:
    text = _beginning(path, 2**16).replace(b"\0", b"")  # it may be in UTF-16
    return b"DISCORD_TOKEN" in text.upper()


def _database_files(database: Path) -> Iterator[Path]:
    """The database, each copy beside it under any name, and their side files."""
    database = database.resolve()
    ours = schema.APPLICATION_ID.to_bytes(4)
    for path in sorted(database.parent.glob("*")):
        if path == database or _beginning(path, 100)[OWNER_IN_HEADER] == ours:
            yield path
            yield from (Path(f"{path}-{side}") for side in ("wal", "shm", "journal"))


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


def _check_owner(settings: Settings, application: int) -> Iterator[Finding]:
    if not settings.database.exists():
        return
    try:
        ownership.require_owner(settings.database, application, settings.move_to)
    except StorageError as error:
        yield "owner", False, str(error)


async def _check_channel(bot: "Poltroon", channel: int) -> list[Finding]:
    from bot.cli.sample import sample_boards
    from bot.gateway.channel_check import ChannelCheck

    bot.pictures.processes = 0  # there are no clicks for the drawing to hold up
    return list(await ChannelCheck(bot, bot.pictures, channel).run(*await sample_boards()))


async def _check_discord(settings: Settings, channel: int | None) -> list[Finding]:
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
        if channel:
            return await _check_channel(bot, channel)
        accepted = wording.TOKEN_ACCEPTED.format(link=invite_link(bot.application_id or 0))
        details = wording.STALE_COMMANDS.format(count=len(stale)) if stale else wording.REGISTERED
        is_off = lacks_user_install(bot.application)
        installs = wording.USER_INSTALL_OFF if is_off else wording.USER_INSTALL_ON
        findings = [("token", True, accepted), ("installs", True, installs)]
        findings += _check_owner(settings, bot.application_id or 0)
        if bot.application and bot.application.interactions_endpoint_url:
            findings.append(("endpoint", False, HAS_ENDPOINT))
        return [*findings, ("commands", not stale, details)]
