"""`poltroon run`, `doctor` and `backup`. This is the one module that reaches up to the cogs."""

import asyncio
import gc
import logging
import os
import shutil
import signal
import time
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.cli.fights import play_scenario
from bot.settings import Settings, load_settings
from poltroon.aacs.scenario import read_scenario
from poltroon.errors import BadInput
from poltroon.files import packaged
from storage import schema
from storage.errors import StorageError

if TYPE_CHECKING:
    from bot.gateway.client import Poltroon

FAILED = 1
LOW_DISK = 20 * 2**20

GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intents are needed.
  3. Put DISCORD_TOKEN=the-token in a file named .env here, and run this again."""
REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token under Bot in the developer portal, and put"
    " the new one in .env."
)
UNREACHABLE = "Discord cannot be reached. Check this machine's network, then try again."


def new_bot(settings: Settings) -> "Poltroon":
    # discord.py is slow to import, and only these commands need it.
    import discord

    import cogs
    from bot.gateway.client import Poltroon

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return Poltroon(settings, cogs.add_cogs)


def run(_: Namespace) -> int:
    settings = load_settings()
    if settings.token:
        logging.basicConfig(
            level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
        )
        return asyncio.run(_serve(settings))
    print(f"There is no DISCORD_TOKEN yet, so the bot cannot start. To get one:\n{GET_A_TOKEN}\n")
    print("Meanwhile, here is a fight.\n")
    options = Namespace(seed="poltroon", rounds=None, export=None, json=False)
    play_scenario(read_scenario(packaged("ambush.toml")), options, dice_too=False)
    print(
        "\nTo fight one yourself, use the `play` command. To start the bot, follow the steps above."
    )
    return 0


async def _serve(settings: Settings) -> int:
    import aiohttp
    import discord

    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which also closes the bot
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with new_bot(settings) as bot:
        # A full collection stalls every click, so make it rare, and spare it the imported modules.
        gc.freeze()
        gc.set_threshold(10_000, 10, 50)
        serving, stopping = (
            asyncio.create_task(bot.start(settings.token)),
            asyncio.create_task(stop.wait()),
        )
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        await bot.close()
        serving.cancel()
        stopping.cancel()
        try:
            with suppress(asyncio.CancelledError):
                await serving
        except discord.LoginFailure:
            raise BadInput(REJECTED) from None
        except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
            logging.error("%s (%s)", UNREACHABLE, error)
            return FAILED
    return 0


def doctor(options: Namespace) -> int:
    faults = 0

    def report(check: str, problem: str | None, detail: str = "") -> None:
        nonlocal faults
        faults += problem is not None
        print(f"{'FIX' if problem else 'ok '} {check}: {problem or detail}")

    try:
        settings = load_settings()
    except BadInput as error:
        report("settings", str(error))
        return FAILED
    report("settings", None, f"finished fights are kept for {settings.keep_days} days")
    report("database", *_check_database(settings))
    if not settings.token:
        report("token", f"there is no DISCORD_TOKEN.\n{GET_A_TOKEN}")
    elif options.offline:
        report("token", None, "set; not tried")
    else:
        for finding in asyncio.run(_check_discord(settings)):
            report(*finding)
    return FAILED if faults else 0


def _check_database(settings: Settings) -> tuple[str | None, str]:
    path = settings.database
    folder = path.resolve().parent
    if not os.access(folder, os.W_OK):
        return f"the folder {folder} is missing or read-only. Create it, or change POLTROON_DB.", ""
    if shutil.disk_usage(folder).free < LOW_DISK:
        return f"the disk that holds {folder} is nearly full. Free some space.", ""
    if not path.exists():
        return None, f"{path} will be created when the bot first runs"
    try:
        version = schema.inspect(path, newest := len(schema.migrations()))
    except StorageError as error:
        return str(error), ""
    return None, f"{path} is sound" + ", and will be upgraded when the bot next runs" * (
        version < newest
    )


async def _check_discord(settings: Settings) -> list[tuple[str, str | None, str]]:
    import aiohttp
    import discord

    from bot.gateway.client import invite_link

    async with new_bot(settings) as bot:
        try:
            stale = await bot.examine()
        except discord.LoginFailure:
            return [("token", REJECTED, "")]
        except (aiohttp.ClientError, OSError, discord.HTTPException):
            return [("token", UNREACHABLE, "")]
        problem = f"{len(stale)} missing or out of date on Discord. `poltroon run` registers them."
        return [
            ("token", None, f"accepted. Invite the bot: {invite_link(bot.application_id or 0)}"),
            ("commands", problem if stale else None, "all registered"),
        ]


def backup(options: Namespace) -> None:
    database = load_settings().database
    dated = database.with_name(f"{database.stem}-{time.strftime('%Y%m%d-%H%M%S')}.backup.db")
    destination = options.file or dated
    if destination.is_dir():
        destination /= dated.name
    if destination.exists():
        raise BadInput(f"{destination} exists already. Name a new file.")
    schema.inspect(database, len(schema.migrations()))
    schema.backup(database, destination)
    print(f"Saved {destination}")
