"""Knowing a restored backup by the mark that was put on the copy."""

from storage.database import Database, Reader
from storage.schema import BACKUP_MARK


async def is_a_backup(db: Database) -> bool:
    return await db.setting(BACKUP_MARK) is not None


async def fights_in_progress(db: Reader) -> list[int]:
    return [id_ for (id_,) in await db.all("SELECT id FROM fights WHERE ended_at IS NULL")]


async def unmark(db: Database) -> None:
    async with db.write() as tx:
        await tx.run("DELETE FROM meta WHERE key = ?", (BACKUP_MARK,))
