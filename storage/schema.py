"""Numbered migrations on SQLite's user_version, and backups."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal

from storage.errors import Damaged, StorageError, explained
from storage.migrations import Migration

BACKUP_MARK = "is a backup"
APPLICATION_ID = int.from_bytes(b"PLTR")

# Both read the whole file. The second also compares every index with its table.
Check = Literal["quick_check", "integrity_check"] | None


def require_access(path: Path, mode: int) -> None:
    if not os.access(path, mode):
        raise StorageError(f"{path} belongs to another user. Give it to the bot's user with chown.")


def open_existing(path: Path) -> closing[sqlite3.Connection]:
    if not path.is_file():
        raise StorageError(f"There is no database at {path}. Check POLTROON_DB.")
    require_access(path, os.R_OK)
    return closing(sqlite3.connect(path))


def inspect(path: Path, newest: int, check: Check = "quick_check") -> int:
    """Check an existing file without changing its contents, and return its schema version."""
    with explained(), open_existing(path) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if version > newest:
            raise StorageError(
                f"{path} was made by a newer Poltroon (format {version}; this one reads up to"
                f" {newest}). Upgrade Poltroon, or restore an older backup."
            )
        if has_tables and owner != APPLICATION_ID:
            raise StorageError(f"{path} is another program's database. Check POLTROON_DB.")
        if check and connection.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
            raise Damaged()
        return int(version)


def migrate(path: Path, steps: Sequence[Migration]) -> None:
    """Bring a file up to date, each step whole or not at all, after backing it up."""
    version = inspect(path, len(steps), check=None)
    if 0 < version < len(steps):
        inspect(path, len(steps))
        backup(path, path.with_name(f"{path.name}.before-format-{version + 1}"))
    with explained(), open_existing(path) as connection:
        connection.execute("PRAGMA journal_mode = WAL")  # a copy may have lost it
        connection.execute("PRAGMA secure_delete = ON")
        for number, step in enumerate(steps[version:], version + 1):
            connection.executescript(f"BEGIN IMMEDIATE; {step.script}")
            if step.rewrite:
                step.rewrite(connection)
            connection.execute(f"PRAGMA user_version = {number}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.commit()


def backup(path: Path, destination: Path) -> None:
    """Write a consistent, marked copy, even while the bot runs. It appears whole or not at all."""
    partial = destination.with_name(f"{destination.name}.partial")
    try:
        with explained(), open_existing(path) as source:
            partial.touch(0o600)
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                with copy:
                    copy.execute("INSERT OR REPLACE INTO meta VALUES (?, '')", (BACKUP_MARK,))
        partial.replace(destination)
    except OSError as error:
        raise StorageError(f"The backup {destination} failed: {error.strerror}.") from error
    finally:
        if partial.exists():
            partial.unlink()
