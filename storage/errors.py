"""SQLite's failures, in words that tell the host what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_DAMAGED = "The database file is damaged. Stop the bot and restore a backup; see docs/hosting.md."
_LOCKED = "Another program has the database locked. Close it, then try again."
_ADVICE = {
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space.",
    sqlite3.SQLITE_IOERR: "The database could not be written. Check that its disk has space.",
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: f"{_DAMAGED} Or it is no database: check POLTROON_DB.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Let the bot's user write to its folder.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check POLTROON_DB and its folder.",
}


class StorageError(Exception):
    """The database cannot do its job. Nothing was changed."""


class Passing(StorageError):
    """A lock or a full disk, which may well be gone at the next try."""


class InUse(StorageError):
    """Another bot has the file."""


class Damaged(StorageError):
    def __init__(self, advice: str = _DAMAGED) -> None:
        super().__init__(advice)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        # The low byte is the primary result code. Any other error is a bug, and stays as it is.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        advice = _ADVICE.get(code)
        if advice is None:
            raise
        if advice.startswith(_DAMAGED):
            raise Damaged(advice) from error
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL):
            raise Passing(advice) from error
        raise StorageError(advice) from error
