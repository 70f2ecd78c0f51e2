"""Who beat whom, and who won which tournament."""

from dataclasses import astuple, dataclass

from storage.database import Reader, Transaction

_SELECT = "SELECT winner_id, loser_id, drawn, chance, stances FROM results"


@dataclass(frozen=True)
class Result:
    winner: int
    loser: int
    drawn: bool
    chance: float
    stances: bool


async def add(tx: Transaction, guild: int, result: Result) -> None:
    await tx.run(
        "INSERT INTO results (guild_id, winner_id, loser_id, drawn, chance, stances)"
        " VALUES (?,?,?,?,?,?)",
        (guild, *astuple(result)),
    )


async def add_title(tx: Transaction, guild: int, user: int, title: str) -> None:
    await tx.run(
        "INSERT INTO titles (guild_id, user_id, title) VALUES (?,?,?)", (guild, user, title)
    )


async def of_user(db: Reader, guild: int, user: int) -> list[Result]:
    """The results of a user's duels on a server, oldest first."""
    rows = await db.all(
        f"{_SELECT} WHERE (winner_id = :user AND guild_id = :guild)"
        " OR (loser_id = :user AND guild_id = :guild) ORDER BY id",
        {"guild": guild, "user": user},
    )
    return [Result(*row) for row in rows]


async def most_wins(db: Reader, guild: int, most: int) -> list[tuple[int, int]]:
    return await db.all(
        "SELECT winner_id, count(*) FROM results WHERE guild_id = ? AND drawn = 0"
        " GROUP BY winner_id ORDER BY count(*) DESC, max(id) LIMIT ?",
        (guild, most),
    )


async def longest_odds(db: Reader, guild: int) -> Result | None:
    row = await db.one(
        f"{_SELECT} WHERE guild_id = ? AND drawn = 0 ORDER BY chance LIMIT 1", (guild,)
    )
    return Result(*row) if row else None


async def titles(db: Reader, guild: int) -> list[tuple[int, str]]:
    """The winner and title of each tournament on a server, newest first."""
    return await db.all(
        "SELECT user_id, title FROM titles WHERE guild_id = ? ORDER BY id DESC", (guild,)
    )
