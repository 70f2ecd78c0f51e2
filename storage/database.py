"""The open database: one writer, one reader, and a lock against a second bot."""

import asyncio
import sqlite3
import zlib
from collections import deque
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from storage import schema
from storage.errors import StorageError, damaged, explained

BUSY_SECONDS = 1.5

Values = Sequence[object] | Mapping[str, object]
Writes = deque[tuple[str, Sequence[Values]]]


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, values: Values = ()) -> list[Any]:
        with explained():
            return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, values: Values = ()) -> Any:
        rows = await self.all(sql, values)
        return rows[0] if rows else None


class Transaction(Reader):
    """Writes wait for the next read or the commit, and cross to SQLite's thread with it.

    Every crossing waits its turn in the event loop, while all other writers queue behind it.
    """

    def __init__(self, connection: aiosqlite.Connection, writes: Writes) -> None:
        super().__init__(connection)
        self._writes = writes

    def run(self, sql: str, values: Values = ()) -> None:
        self.run_many(sql, [values])

    def run_many(self, sql: str, rows: Sequence[Values]) -> None:
        self._writes.append((sql, rows))


class _Writer(sqlite3.Connection):
    """The other end of a Transaction. sqlite3 itself begins it, with the first write."""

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
    """Reads see only what is committed, and never wait for a write."""

    def __init__(
        self,
        reader: aiosqlite.Connection,
        writer: aiosqlite.Connection,
        writes: Writes,
        closing: AsyncExitStack,
    ) -> None:
        super().__init__(reader)
        self._writer = writer
        self._transaction = Transaction(writer, writes)
        self._writing = asyncio.Lock()
        self.close = closing.aclose

    @classmethod
    async def open(cls, path: Path) -> "Database":
        writes: Writes = deque()
        async with AsyncExitStack() as stack:
            stack.callback(_claim(path).release)
            schema.migrate(path, schema.migrations())
            durable = "foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"
            writer = await _connect(path, stack, partial(_Writer, writes), *durable)
            reader = await _connect(path, stack, sqlite3.Connection, "query_only = ON")
            return cls(reader, writer, writes, stack.pop_all())

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """All of it is on disk when this ends, or none of it is."""
        async with self._writing:
            try:
                yield self._transaction
                with explained():
                    await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def setting(self, key: str) -> str | None:
        row = await self.one("SELECT value FROM meta WHERE key = ?", (key,))
        return row[0] if row else None

    async def remember(self, key: str, value: str) -> None:
        async with self.write() as tx:
            tx.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def _claim(path: Path) -> FileLock:
    lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
        if not path.exists():
            path.touch(0o600)  # it holds secret seeds
    except Timeout:
        raise StorageError(
            f"Another Poltroon is already using {path}. Stop it, or set another POLTROON_DB."
        ) from None
    except OSError as error:
        raise StorageError(f"{path} cannot be used: {error.strerror}. Check POLTROON_DB.") from None
    return lock


async def _connect(
    path: Path, stack: AsyncExitStack, factory: Any, *pragmas: str
) -> aiosqlite.Connection:
    with explained():
        connection = await stack.enter_async_context(
            aiosqlite.connect(
                path, isolation_level="IMMEDIATE", timeout=BUSY_SECONDS, factory=factory
            )
        )
        for pragma in pragmas:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
    return connection


def pack(data: bytes) -> bytes:
    return zlib.compress(data)


def unpack(blob: bytes) -> bytes:
    try:
        return zlib.decompress(blob)
    except zlib.error:
        raise damaged() from None
