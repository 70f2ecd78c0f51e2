"""The open database: one writer, one reader, and a lock against a second bot."""

import asyncio
import os
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from storage import schema
from storage.damage import DamageGuard
from storage.errors import InUse, StorageError, explained
from storage.migrations import migrations

BUSY_SECONDS = 1.5

Values = Sequence[object] | Mapping[str, object]
Writes = deque[tuple[str, Sequence[Values]]]


class Reader:
    def __init__(self, connection: aiosqlite.Connection, guard: DamageGuard) -> None:
        self._connection = connection
        self._guard = guard

    async def all(self, sql: str, values: Values = ()) -> list[Any]:
        with self._guard.watching():
            return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, values: Values = ()) -> Any:
        rows = await self.all(sql, values)
        return rows[0] if rows else None


class Transaction(Reader):
    """Queues its writes, and hands them to SQLite's thread with the next read or the commit.

    Handing each over alone would put a click over its target (`benchmarks.clicks`).
    """

    def __init__(
        self, connection: aiosqlite.Connection, guard: DamageGuard, writes: Writes
    ) -> None:
        super().__init__(connection, guard)
        self._writes = writes

    async def run(self, sql: str, values: Values = ()) -> None:
        self._writes.append((sql, [values]))

    async def run_many(self, sql: str, rows: Sequence[Values]) -> None:
        self._writes.append((sql, rows))

    async def remember(self, key: str, value: str) -> None:
        await self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


class _Writer(sqlite3.Connection):
    """Runs the writes that a Transaction has queued. sqlite3 issues BEGIN before the first."""

    def __init__(self, writes: Writes, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._writes = writes

    def _flush(self) -> None:
        while self._writes:
            self.executemany(*self._writes.popleft())

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        self._flush()
        return super().execute(sql, values)

    def commit(self) -> None:
        self._flush()
        super().commit()

    def rollback(self) -> None:
        self._writes.clear()
        super().rollback()


class Database(Reader):
    """The open database. Reads see only what is committed, and never wait for a write."""

    def __init__(
        self,
        reader: aiosqlite.Connection,
        writer: aiosqlite.Connection,
        writes: Writes,
        guard: DamageGuard,
        closing: AsyncExitStack,
    ) -> None:
        super().__init__(reader, guard)
        self._writer = writer
        self._writing = asyncio.Lock()
        self._closing = closing
        self.has_failed = False  # a write has, since whoever watches this last cleared it
        self._transaction = Transaction(writer, guard, writes)

    @classmethod
    async def open(
        cls, path: Path, before_changing: Callable[[], Awaitable[None]] | None = None
    ) -> "Database":
        """`before_changing` may refuse, once the file is known to be sound and free."""
        async with AsyncExitStack() as stack:
            stack.callback(_claim(path).release)
            guard = DamageGuard(path)
            is_checked = guard.check_now()
            if before_changing:
                schema.inspect(path, len(migrations()), check=None)
                await before_changing()
            schema.migrate(path, migrations())
            durable = "foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"
            writes: Writes = deque()
            writer = await _connect(
                path, stack, *durable, "cell_size_check = ON", factory=partial(_Writer, writes)
            )
            reader = await _connect(path, stack, "query_only = ON")
            if not is_checked:
                stack.push_async_callback(guard.check_later(await _connect(path, stack)))
            return cls(reader, writer, writes, guard, stack.pop_all())

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Open a transaction. When the block ends, all of it is on disk or none of it is."""
        async with self._writing:
            self._guard.require_sound()
            try:
                yield self._transaction
                with self._guard.watching():
                    await self._writer.commit()
            except BaseException as error:
                self.has_failed = self.has_failed or isinstance(error, StorageError)
                await self._writer.rollback()
                raise

    async def close(self) -> None:
        """Writes that are under way finish first."""
        async with self._writing:
            await self._closing.aclose()

    async def purge(self) -> None:
        """Empty the write-ahead log, which would go on holding what has been deleted."""
        async with self.write() as tx:
            await tx.all("PRAGMA wal_checkpoint(TRUNCATE)")

    async def setting(self, key: str) -> str | None:
        row = await self.one("SELECT value FROM meta WHERE key = ?", (key,))
        return row[0] if row else None

    async def remember(self, key: str, value: str) -> None:
        async with self.write() as tx:
            await tx.remember(key, value)


def _claim(path: Path) -> FileLock:
    lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
        if not path.exists():
            path.touch(0o600)  # it holds secret seeds
        schema.require_access(path, os.R_OK | os.W_OK)
    except Timeout:
        raise InUse(
            f"Another Poltroon is already using {path}. Stop it, or set another POLTROON_DB."
        ) from None
    except OSError as error:
        raise StorageError(f"{path} cannot be used: {error.strerror}. Check POLTROON_DB.") from None
    return lock


async def _connect(
    path: Path, stack: AsyncExitStack, *pragmas: str, **options: Any
) -> aiosqlite.Connection:
    with explained():
        opening = aiosqlite.connect(
            path, isolation_level="IMMEDIATE", timeout=BUSY_SECONDS, **options
        )
        connection = await stack.enter_async_context(opening)
        for pragma in pragmas:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
    return connection
