"""The ways in which a request fails, and what its caller is told."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.core import wording
from bot.ui.words import esc
from poltroon.errors import IllegalOrder, PoltroonError


class Refusal(PoltroonError):
    """This person may not do that now. The message is Markdown, already escaped."""


class Repeat(Exception):
    """This very interaction has been applied already."""


class Undelivered(Exception):
    """A message could not be posted or edited."""

    def __init__(self, advice: str = "", *, for_good: bool = False, wait: float = 0) -> None:
        super().__init__(advice)
        self.advice = advice  # empty if nobody can do anything but wait
        self.for_good = for_good
        self.wait = wait  # seconds that Discord has asked for


class MessageLost(Undelivered):
    """That message cannot be edited, though a new one might be posted."""


class Rejected(Undelivered):
    """This message will never be accepted, though others may be."""


def explanation(error: PoltroonError) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, IllegalOrder):
        return wording.REASONS[error.reason].format(esc(error.subject))
    return esc(str(error))


@contextmanager
def handing_back(typed: str | None) -> Iterator[None]:
    """Add what someone wrote to its refusal, so that they need not write it again."""
    try:
        yield
    except PoltroonError as error:
        if typed is None:
            raise
        refusal = wording.HANDED_BACK.format(refusal=explanation(error), text=esc(typed))
        raise Refusal(refusal) from None
