"""Finding the fights that are due, and putting their deadlines off."""

from dataclasses import dataclass

from storage.database import Reader, Transaction
from storage.fights import REDRAW, FightRef

_SPARE_BYTES = 2**16  # more than a round adds to the file


@dataclass(frozen=True)
class Shard:
    """One of the bot's connections to Discord, which serves some of its servers."""

    number: int = 0
    count: int = 1

    @classmethod
    def of(cls, guild: int, count: int) -> "Shard":
        return cls((guild >> 22) % count, count)


async def timers_due(db: Reader, now: float) -> list[tuple[FightRef, int]]:
    """The fights whose deadline or reminder has come, each with its server."""
    rows = await db.all(
        "SELECT id, kind, channel_id, guild_id FROM fights WHERE due_at <= :now"
        " UNION ALL SELECT id, kind, channel_id, guild_id FROM fights WHERE remind_at <= :now",
        {"now": now},
    )
    return [(FightRef(id_, kind, channel), guild) for id_, kind, channel, guild in rows]


async def posts_due(db: Reader, now: float) -> list[tuple[FightRef, int]]:
    rows = await db.all(
        "SELECT id, kind, channel_id, guild_id FROM fights WHERE post_at <= ?", (now,)
    )
    return [(FightRef(id_, kind, channel), guild) for id_, kind, channel, guild in rows]


async def put_off(tx: Transaction, shard: Shard, since: float, now: float, redraw: float) -> None:
    """Add the time from `since` to `now` to every deadline on that shard.

    A board whose countdown is then wrong by over `redraw` seconds is marked to be redrawn.
    """
    lost = "max(0, :now - max(updated_at, :since))"
    await tx.run(
        f"UPDATE fights SET due_at = due_at + {lost}, remind_at = remind_at + {lost},"
        f" post_at = coalesce(post_at, CASE WHEN {lost} > :redraw AND guild_id THEN :mark END)"
        " WHERE due_at IS NOT NULL AND (guild_id >> 22) % :count = :number",
        {"since": since, "now": now, "redraw": redraw, "mark": REDRAW} | vars(shard),
    )


async def require_room(tx: Transaction) -> None:
    """Fail as a player's order would. A full disk can still take a write that adds nothing."""
    await tx.run("INSERT OR REPLACE INTO meta VALUES ('spare', zeroblob(?))", (_SPARE_BYTES,))
    await tx.run("DELETE FROM meta WHERE key = 'spare'")
