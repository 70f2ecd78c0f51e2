"""Duelling records, and a server's roll of honour."""

from bot.core.caller import Caller, Person
from bot.duel.screens.records import record_screen, roll_screen
from storage import names, results

ROLL_LENGTH = 10


async def show_record(caller: Caller, member: Person | None, rival: Person | None) -> None:
    """Post one member's record. With nobody named, post the caller's and the roll of honour."""
    db, guild = caller.db, caller.guild
    me = Person(caller.user, caller.name)
    subject = (member or me).user
    titles = await results.titles(db, guild)
    duels = await results.of_user(db, guild, subject)
    leaders = await results.most_wins(db, guild, ROLL_LENGTH)
    upset = await results.longest_odds(db, guild)
    users = {user for duel in filter(None, (*duels, upset)) for user in (duel.winner, duel.loser)}
    users |= {user for user, _ in (*leaders, *titles[:ROLL_LENGTH])}
    present = dict(filter(None, (me, member, rival)))
    known = await names.of(db, guild, users)
    fresh = {u: name for u, name in present.items() if u in users and known.get(u) != name}
    if fresh:
        async with db.write() as tx:
            await names.remember(tx, guild, fresh)
    known |= present
    won = [title for champion, title in titles if champion == subject]
    screen = record_screen(known, subject, duels, won, rival.user if rival else None)
    if not (member or rival):
        screen = roll_screen(known, screen, leaders, titles[:ROLL_LENGTH], upset)
    await caller.responder.post(screen)
