"""One lock for each fight, so that its updates and its posts happen in order."""

import asyncio

from bot.core.services import Services


def lock(services: Services, kind: str, channel: int, fight: int = 0) -> asyncio.Lock:
    """Duels can share a channel. The others go by their channel, which is all a command knows."""
    return services.lock((kind, fight if kind == "duel" else channel))
