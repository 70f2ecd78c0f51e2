"""Who beat whom, and who won which tournament."""

from dataclasses import astuple, dataclass

from storage.database import Reader, Transaction

FORMER = 0  # in place of the id of someone who has deleted their data

_SELECT = "SELECT winner_id, loser_id, drawn, chance, stances FROM results"


@dataclass(frozen=True)
class Result:
    winner: int
    loser: int
    drawn: bool
    chance: float
    stances: bool


async def add(tx: Transaction, guild: int, result: Result) -> None:
    if result.winner == result.loser == FORMER:
        return
    await tx.run(
        "INSERT INTO results (guild_id, winner_id, loser_id, drawn, chance, stances)"
        " VALUES (?,?,?,?,?,?)",
        (guild, *astuple(result)),
    )


async def add_title(tx: Transaction, guild: int, user: int, title: str) -> None:
    if user == FORMER:
        return
    await tx.run(
        "INSERT INTO titles (guild_id, user_id, title) VALUES (?,?,?)", (guild, user, title)
    )


async def retitle(tx: Transaction, guild: int, old: str, new: str) -> None:
    await tx.run("UPDATE titles SET title = ? WHERE guild_id = ? AND title = ?", (new, guild, old))


async def forget(tx: Transaction, user: int) -> None:
    """Take a user out of their results, which stay on their opponents' records."""
    values = {"user": user, "former": FORMER}
    for own, other in (("winner_id", "loser_id"), ("loser_id", "winner_id")):
        await tx.run(f"DELETE FROM results WHERE {own} = :user AND {other} = :former", values)
        await tx.run(f"UPDATE results SET {own} = :former WHERE {own} = :user", values)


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
        " AND winner_id != ? GROUP BY winner_id ORDER BY count(*) DESC, max(id) LIMIT ?",
        (guild, FORMER, most),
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
