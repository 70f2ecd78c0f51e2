"""What Discord's errors mean for a fight, and what a person can do about them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot.core.errors import MessageLost, Rejected, Undelivered
from bot.gateway import wording

# Longer than discord.py's own retries of a rate limit usually take.
PATIENCE_SECONDS = 20

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _OLD_MESSAGE = 10003, 10008, 30046
_ARCHIVED, _LOCKED = 50083, 160005
_UNKNOWN_INTERACTION, _UNKNOWN_WEBHOOK, _BAD_TOKEN, ANSWERED_ALREADY = 10062, 10015, 50027, 40060
_AUTOMOD = (200000, 200001)


class InteractionExpired(Undelivered):
    """The interaction can no longer be answered, though the channel may be reachable."""


@asynccontextmanager
async def attempt(editing: bool = False) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except discord.HTTPException as error:
        raise _meaning(error, editing) from error
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:  # time-outs too
        raise Undelivered from error


def _meaning(error: discord.HTTPException, editing: bool) -> Undelivered:
    if error.code in (_UNKNOWN_INTERACTION, _UNKNOWN_WEBHOOK, _BAD_TOKEN, ANSWERED_ALREADY):
        return InteractionExpired()
    if error.code == _UNKNOWN_CHANNEL:
        return Undelivered(wording.CHANNEL_DELETED, for_good=True)
    # An archived thread refuses edits, but a new post reopens it.
    if editing and error.code in (_UNKNOWN_MESSAGE, _OLD_MESSAGE, _ARCHIVED):
        return MessageLost()
    if error.code in (_ARCHIVED, _LOCKED):
        return Undelivered(wording.THREAD_LOCKED)
    if error.code in _AUTOMOD:
        return Rejected(wording.AUTOMOD)
    if error.status in (400, 413):
        return Rejected()
    return Undelivered(wording.NEEDS_PERMISSIONS if error.status == 403 else "")
