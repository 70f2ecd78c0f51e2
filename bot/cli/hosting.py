"""`poltroon run` and `backup`. This is the one module that reaches up to the cogs."""

import asyncio
import gc
import logging
import os
import signal
import ssl
import sys
import time
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.cli import wording
from bot.cli.fights import play_scenario
from bot.settings import Settings, load_settings
from poltroon.aacs.scenario import read_scenario
from poltroon.errors import BadInput
from poltroon.text.files import packaged
from storage import schema
from storage.errors import InUse, Passing
from storage.migrations import migrations

if TYPE_CHECKING:
    from bot.gateway.client import Poltroon

FAILED = 1


def new_bot(settings: Settings) -> "Poltroon":
    # discord.py is slow to import, and only these commands need it.
    import discord

    import cogs
    from bot.gateway.client import Poltroon

    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    return Poltroon(settings, cogs.add_cogs)


def diagnosis(error: Exception) -> str:
    """Why a login failed."""
    import discord

    if isinstance(error, ssl.SSLCertVerificationError):
        return wording.NO_CERTIFICATES
    if isinstance(error, discord.HTTPException):
        return wording.DISCORD_FAULT.format(status=error.status)
    return wording.UNREACHABLE


def _is_a_service() -> bool:
    """The unit and the image say so, and systemd marks whatever it starts."""
    is_from_systemd = "INVOCATION_ID" in os.environ and not sys.stdout.isatty()
    return is_from_systemd or bool(os.environ.get("POLTROON_SERVICE"))


def run(_: Namespace) -> int:
    settings = load_settings()
    if settings.token:
        logging.basicConfig(
            level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
        )
        return asyncio.run(_serve(settings))
    if _is_a_service():
        raise BadInput(wording.NO_TOKEN)
    print(wording.CANNOT_START)
    options = Namespace(seed="poltroon", rounds=None, export=None, json=False)
    play_scenario(read_scenario(packaged("ambush.toml")), options, dice_too=False)
    print(wording.WHAT_NEXT)
    return 0


async def _serve(settings: Settings) -> int:
    import aiohttp
    import discord

    from bot.gateway.registration import RegistrationRefused

    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which also closes the bot
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with new_bot(settings) as bot:
        # A full collection stalls every click, so make it rare, and spare it the imported modules.
        gc.freeze()
        gc.set_threshold(10_000, 10, 50)
        serving = asyncio.create_task(bot.start(settings.token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        await bot.close()
        serving.cancel()
        stopping.cancel()
        try:
            with suppress(asyncio.CancelledError):
                await serving
        except discord.LoginFailure:
            raise BadInput(wording.REJECTED) from None
        except RegistrationRefused as error:
            raise BadInput(wording.REGISTRATION_REFUSED.format(reason=error)) from None
        except (Passing, InUse) as error:
            if isinstance(error, InUse) and not _is_a_service():
                raise
            logging.error("%s", error)
            return FAILED  # a service is started again, where after bad input it is not
        except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
            logging.error("%s (%s)", diagnosis(error), error)
            return FAILED
    return 0


def backup(options: Namespace) -> None:
    database = load_settings().database
    dated = database.with_name(f"{database.stem}-{time.strftime('%Y%m%d-%H%M%S')}.backup.db")
    destination = options.file or dated
    if destination.is_dir():
        destination /= dated.name
    if destination.exists():
        raise BadInput(wording.EXISTS.format(path=destination))
    schema.inspect(database, len(migrations()))
    schema.backup(database, destination)
    print(wording.SAVED.format(path=destination))
