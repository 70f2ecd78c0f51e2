"""What Discord's errors mean for a fight, and what a person can do about them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import aiohttp
import discord

from bot.core.errors import MessageLost, Rejected, Undelivered
from bot.gateway import wording

PATIENCE_SECONDS = 20
UPLOAD_SECONDS = 120
LONGEST_RATE_LIMIT = 30  # discord.py sleeps out a shorter one, and raises for a longer

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_OLD_MESSAGE = 30046
_ARCHIVED = 50083
_LOCKED = 160005
_UNKNOWN_INTERACTION = 10062
_UNKNOWN_WEBHOOK = 10015
_BAD_TOKEN = 50027
_ANSWERED = 40060
_UPLOADS_BLOCKED = 400001
_AUTOMOD = (200000, 200001)
MISSING_ACCESS = 50001


class InteractionExpired(Undelivered):
    """The interaction can no longer be answered, though the channel may be reachable."""


class WentThrough(Undelivered):
    """An answer that seemed to fail had arrived after all, so its retry was refused."""


class Forbidden(Undelivered):
    def __init__(self, code: int) -> None:
        super().__init__(wording.NEEDS_PERMISSIONS)
        self.code = code


class UploadsBlocked(Rejected):
    """Discord takes no files on this server, whatever the bot's permissions."""

    def __init__(self) -> None:
        super().__init__(wording.UPLOADS_BLOCKED)


def may_be_the_pictures_fault(failure: Undelivered) -> bool:
    """Whether the same message might be accepted without its upload."""
    is_unexplained = isinstance(failure, Rejected) and not failure.advice
    return is_unexplained or isinstance(failure, UploadsBlocked | Forbidden)


def may_have_arrived(failure: Undelivered) -> bool:
    """Whether a request ended in an outage or a time-out, and not in a refusal."""
    cause = failure.__cause__
    return isinstance(cause, discord.DiscordServerError | aiohttp.ClientError | OSError)


@dataclass
class _Attempt:
    timeout: asyncio.Timeout
    met_outage: bool = False


_current: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


def watch_responses() -> aiohttp.TraceConfig:
    """A trace that lets `attempt` see the responses after which discord.py retries by itself."""

    async def on_response(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        current = _current.get()
        if current and not current.timeout.expired():
            if ended.response.status >= 500:
                current.met_outage = True
            if ended.response.status == 429:
                # Cancelled while it sleeps out a global limit, discord.py would never send again.
                now = asyncio.get_running_loop().time()
                current.timeout.reschedule(now + LONGEST_RATE_LIMIT + PATIENCE_SECONDS)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(on_response)
    return trace


@asynccontextmanager
async def attempt(editing: bool = False, uploading: bool = False) -> AsyncIterator[_Attempt]:
    current = _Attempt(asyncio.timeout(UPLOAD_SECONDS if uploading else PATIENCE_SECONDS))
    token = _current.set(current)
    try:
        async with current.timeout:
            yield current
    except discord.HTTPException as error:
        if error.code == _ANSWERED and current.met_outage:
            raise WentThrough from error
        raise _meaning(error, editing) from error
    except discord.RateLimited as error:
        raise Undelivered(wait=error.retry_after) from error
    except (aiohttp.ClientError, OSError) as error:  # time-outs too
        raise Undelivered from error
    finally:
        _current.reset(token)


def _meaning(error: discord.HTTPException, editing: bool) -> Undelivered:
    if error.code in (_UNKNOWN_INTERACTION, _UNKNOWN_WEBHOOK, _BAD_TOKEN, _ANSWERED):
        return InteractionExpired()
    if error.code == _UNKNOWN_CHANNEL:
        return Undelivered(wording.CHANNEL_DELETED, for_good=True)
    # An archived thread refuses edits, but a new post reopens it.
    if editing and error.code in (_UNKNOWN_MESSAGE, _OLD_MESSAGE, _ARCHIVED):
        return MessageLost()
    if error.code in (_ARCHIVED, _LOCKED):
        return Undelivered(wording.THREAD_LOCKED)
    if error.code == _UPLOADS_BLOCKED:
        return UploadsBlocked()
    if error.code in _AUTOMOD:
        return Rejected(wording.AUTOMOD)
    if error.status in (400, 413):
        return Rejected()
    return Forbidden(error.code) if error.status == 403 else Undelivered()
