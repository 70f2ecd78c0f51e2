"""Noticing a damaged file without a slow start, and writing no more to it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiosqlite

from storage import schema
from storage.errors import Damaged, StorageError, explained
from storage.migrations import migrations

log = logging.getLogger(__name__)

CHECKED_AT_ONCE = 16 * 2**20  # bytes; a larger file is checked while the bot runs


class DamageGuard:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._found = False
        # The marker outlasts the process, so that a restart does not write to the file again.
        self._marker = path.with_name(f"{path.name}.damaged")

    def check_now(self) -> bool:
        """Check a file that is small or suspect. Returns whether it did."""
        is_suspect = self._marker.exists()
        if not is_suspect and self._path.stat().st_size > CHECKED_AT_ONCE:
            return False
        check: schema.Check = "integrity_check" if is_suspect else "quick_check"
        schema.inspect(self._path, len(migrations()), check)
        self._marker.unlink(missing_ok=True)
        return True

    def check_later(self, connection: aiosqlite.Connection) -> Callable[[], Awaitable[None]]:
        """Start a check in the background. Returns a function that stops it."""

        async def check() -> None:
            with suppress(StorageError), self.watching():
                rows = await connection.execute_fetchall("PRAGMA quick_check(1)")
                if [row[0] for row in rows] != ["ok"]:
                    raise Damaged

        async def stop() -> None:
            self.checking.cancel()
            await connection.interrupt()

        self.checking = asyncio.create_task(check())
        return stop

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            with explained():
                yield
        except Damaged as error:
            if not self._found:
                log.error("%s", error)
                self._found = True
                with suppress(OSError):
                    self._marker.touch()
            raise

    def require_sound(self) -> None:
        if self._found:
            raise Damaged
