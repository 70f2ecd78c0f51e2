"""Who is asking, from where, and how to answer them."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol

from bot.text.refusals import Refusal, wording
from bot.text.screen import Control, Download, Form, Screen, note
from bot.text.words import esc
from poltroon.errors import PoltroonError


class Undelivered(Exception):
    """A message could not be posted or edited."""

    def __init__(self, advice: str = "", *, for_good: bool = False) -> None:
        super().__init__(advice)
        self.advice = advice  # empty if nobody can do anything but wait
        self.for_good = for_good


class MessageLost(Undelivered):
    """That message cannot be edited, though a new one might be posted."""


class Rejected(Undelivered):
    """This message will never be accepted, though others may be."""


class Repeat(Exception):
    """This very interaction has been applied already."""


class Outlet(Protocol):
    async def post(self, screen: Screen) -> int:
        """Post to the channel, and return the message's id."""

    async def edit(self, message: int, screen: Screen) -> None: ...

    async def whisper(self, screen: Screen, download: Download | None = None) -> None:
        """Tell the caller alone, in place of the private message that they used, if any."""

    async def warn(self, screen: Screen) -> None:
        """Tell the caller alone, in a new message."""

    async def ask(self, form: Form) -> None: ...


@dataclass(frozen=True)
class Caller:
    outlet: Outlet
    interaction: int | None  # None for a deadline
    user: int
    name: str
    guild: int  # 0 outside a server
    channel: int
    parent: int | None = None  # a thread's channel
    message: int | None = None  # the one whose button was pressed
    roles: frozenset[int] = frozenset()
    manages_channel: bool = False
    manages_server: bool = False

    async def tell(self, text: str) -> None:
        await self.outlet.whisper(note(text))


@dataclass(frozen=True)
class Press:
    """A button pressed, a menu's choice, or a form sent."""

    control: Control
    choice: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)

    def arg(self, position: int, default: str = "") -> str:
        args = self.control.args
        return args[position] if position < len(args) else default

    def number(self, position: int) -> int:
        return int(self.arg(position) or 0)


@asynccontextmanager
async def keeping(typed: str) -> AsyncIterator[None]:
    """A form closes when it is sent, so a refusal hands back what was written in it."""
    try:
        yield
    except PoltroonError as error:
        raise Refusal(f"{wording(error)}\nYou wrote: {esc(typed)}") from None
