"""Short stand-ins for names and situations, to fit in a custom id."""

import zlib
from collections.abc import Iterable

from bot.core.errors import Refusal
from bot.encounter.state import wording
from bot.encounter.state.parts import Newcomer


def token(name: str) -> str:
    """It stays the same when the line is reordered, as a figure's number would not."""
    return f"{zlib.crc32(name.encode()):x}"


def untoken(typed: str, names: Iterable[str]) -> str:
    for name in names:
        if token(name) == typed:
            return name
    raise Refusal(wording.CHOICE_GONE)


def request_token(newcomer: Newcomer) -> str:
    """So that the GM consents to what the button showed, and not to a request changed since."""
    return token(f"{newcomer.side} {newcomer.profile.sheet}")
