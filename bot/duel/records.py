"""Duelling records, and a server's roll of honour."""

from bot.core.caller import Caller
from bot.duel.screens.records import record_screen, roll_screen
from storage import results

ROLL_LENGTH = 10


async def show_record(caller: Caller, user: int | None, rival: int | None) -> None:
    """One member's record; with nobody named, the caller's and the roll of honour."""
    subject, titles = user or caller.user, await results.titles(caller.db, caller.guild)
    duels = await results.of_user(caller.db, caller.guild, subject)
    won = [title for champion, title in titles if champion == subject]
    screen = record_screen(subject, duels, won, rival)
    if not (user or rival):
        leaders = await results.most_wins(caller.db, caller.guild, ROLL_LENGTH)
        upset = await results.longest_odds(caller.db, caller.guild)
        screen = roll_screen(screen, leaders, titles[:ROLL_LENGTH], upset)
    await caller.responder.post(screen)
