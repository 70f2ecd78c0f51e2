"""Duelling records, and a server's roll of honour."""

from bot.sessions.caller import Caller
from bot.sessions.services import Services
from bot.text.honours import record_screen, roll_screen
from storage import results

ROLL_LENGTH = 10


class Honours:
    def __init__(self, services: Services) -> None:
        self.db = services.db

    async def record(self, caller: Caller, user: int | None, rival: int | None) -> None:
        """One member's record; with nobody named, the caller's and the roll of honour."""
        subject, titles = user or caller.user, await results.titles(self.db, caller.guild)
        duels = await results.of_user(self.db, caller.guild, subject)
        won = [title for champion, title in titles if champion == subject]
        screen = record_screen(subject, duels, won, rival)
        if not (user or rival):
            leaders = await results.most_wins(self.db, caller.guild, ROLL_LENGTH)
            upset = await results.longest_odds(self.db, caller.guild)
            screen = roll_screen(screen, leaders, titles[:ROLL_LENGTH], upset)
        await caller.outlet.post(screen)
