"""Which Discord application a database belongs to.

To any other, every server in it would seem to have removed the bot, and its data would be deleted.
"""

from pathlib import Path

from storage.database import Database
from storage.errors import StorageError, explained
from storage.schema import open_existing

_KEY = "application"


def require_owner(path: Path, application: int, moving_to: int | None) -> None:
    """Changes nothing. It reads the file before any migration, so it knows the older formats."""
    owner = _owner(path)
    if owner not in (None, application) and moving_to != application:
        raise StorageError(
            f"{path} belongs to the Discord application {owner}, but DISCORD_TOKEN is for"
            f" {application}. Nothing was changed. Put the right token back, or set another"
            f" POLTROON_DB. To move the data on purpose, invite the new bot to the same servers and"
            f" start it once with POLTROON_MOVE_TO={application}."
        )


def _owner(path: Path) -> int | None:
    with explained(), open_existing(path) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'meta'").fetchone():
            return None
        # Until it had this key, a database named its application only with its commands.
        row = connection.execute(
            "SELECT iif(key = :key, value, replace(key, 'commands of ', '')) FROM meta"
            " WHERE key = :key OR key LIKE 'commands of %' ORDER BY key != :key, rowid",
            {"key": _KEY},
        ).fetchone()
    return int(row[0]) if row else None


async def claim(db: Database, application: int) -> None:
    if await db.setting(_KEY) != str(application):
        await db.remember(_KEY, str(application))
