import itertools
import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from bot.core.errors import Undelivered
from bot.encounter.gm import running, undo
from bot.fights import store
from storage import retention, schema
from storage.database import Database
from storage.errors import StorageError
from storage.migrations import Migration, migrations
from tests.support.desk import GM, open_desk

NEXT = "CREATE TABLE later (x); INSERT INTO later VALUES (1)"


@pytest.fixture
async def path(tmp_path):
    """A database with a fight in it, closed."""
    async with open_desk(tmp_path / "poltroon.db") as desk:
        await desk.melee()
    return tmp_path / "poltroon.db"


def ask(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchone()[0]


def test_the_file_is_in_wal_mode_and_versioned(path):
    assert ask(path, "PRAGMA journal_mode") == "wal"
    assert ask(path, "PRAGMA user_version") == len(migrations())


def test_a_migration_backs_up_first(path):
    version = len(migrations())
    schema.migrate(path, [*migrations(), Migration(NEXT)])
    backup = path.with_name(f"poltroon.db.before-format-{version + 1}")
    assert (ask(path, "PRAGMA user_version"), ask(path, "SELECT x FROM later")) == (version + 1, 1)
    assert (ask(backup, "PRAGMA user_version"), ask(backup, "SELECT count(*) FROM fights")) == (
        version,
        1,
    )


def test_a_migration_that_fails_leaves_the_file_as_it_was(path):
    with pytest.raises(sqlite3.OperationalError):
        schema.migrate(path, [*migrations(), Migration(f"{NEXT}; NONSENSE")])
    assert ask(path, "SELECT count(*) FROM sqlite_master WHERE name = 'later'") == 0
    assert ask(path, "PRAGMA user_version") == len(migrations())


def from_the_future(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")


def torn(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 30_000 + data[38_192:])


def someone_elses(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (x)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (from_the_future, "newer Poltroon"),
        (torn, "damaged"),
        (lambda path: path.write_text("dear diary " * 100), "no database"),
        (someone_elses, "another program's"),
    ],
)
async def test_an_unusable_file_is_refused_and_left_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=message):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_full_disk_is_explained_and_the_fight_goes_on_when_there_is_room(desk):
    await desk.melee(players=2)
    async with desk.db.write() as tx:
        await tx.all("VACUUM")
        await tx.all("PRAGMA max_page_count = 1")  # SQLite then reports a full disk
    for _ in range(100):  # until the room left in its pages is used up
        before, told = (await desk.fight()).row, len(desk.channel.private)
        await desk.tap(1, "Attack")
        if len(desk.channel.private) > told:
            break
    assert "disk that holds the database is full" in desk.channel.private[-1].content
    assert (await desk.fight()).row == before
    async with desk.db.write() as tx:
        await tx.all("PRAGMA max_page_count = 100000")
    await desk.tap(2, "Attack")
    assert (await desk.fight()).snapshot.state.round == 2


async def test_a_locked_database_is_explained_and_nothing_changes(tmp_path, monkeypatch):
    path = tmp_path / "poltroon.db"
    monkeypatch.setattr("storage.database.BUSY_SECONDS", 0.01)
    async with open_desk(path) as desk:
        await desk.melee()
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            await desk.tap(2, "Attack")
        assert "locked" in desk.channel.private[-1].content
        assert (await desk.fight()).snapshot.state.named["P2"].order is None
        await desk.tap(2, "Attack")
        assert (await desk.fight()).snapshot.state.named["P2"].order


async def test_no_query_on_the_path_of_a_fight_scans_a_table(desk):
    await desk.tick()  # the first also prunes
    statements = []
    for connection in (desk.db._connection, desk.db._writer):
        await connection.set_trace_callback(statements.append)
    await desk.melee()
    await running.resolve_round(desk.caller())
    await undo.undo(desk.caller())
    await running.resolve_fight(desk.caller())
    await desk.tick()
    queries = {sql for sql in statements if sql.startswith(("SELECT", "UPDATE", "DELETE"))}
    assert len(queries) > 10
    for sql in queries:
        plan = [row[3] for row in await desk.db.all(f"EXPLAIN QUERY PLAN {sql}")]
        assert not [step for step in plan if step.startswith("SCAN") or "fights_by_end" in step], (
            sql,
            plan,
        )


async def test_a_commit_is_flushed_to_the_disk(desk):
    async with desk.db.write() as tx:
        assert await tx.one("PRAGMA synchronous") == (2,)  # FULL


@pytest.mark.parametrize(
    ("column", "old", "new"),
    [("unposted", b'"lines"', b'"body"'), ("snapshot", b'"settings"', b'"options"')],
)
async def test_what_is_stored_under_an_unknown_key_is_never_read_as_empty(desk, column, old, new):
    await desk.melee()
    desk.channel.edit = mock.AsyncMock(side_effect=Undelivered)
    await running.resolve_fight(desk.caller())
    row = (await desk.fight()).row
    setattr(row, column, getattr(row, column).replace(old, new))
    with pytest.raises(ValueError, match=new.decode().strip('"')):
        await store.parse(desk.services, row)


async def test_a_copy_made_by_vacuum_goes_back_to_wal_mode(path):
    copy = path.with_name("copy.db")
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM INTO ?", (str(copy),))
    await (await Database.open(copy)).close()
    assert ask(copy, "PRAGMA journal_mode") == "wal"


async def test_a_large_file_is_checked_after_the_start_and_not_written_once_it_is_damaged(
    path, monkeypatch
):
    monkeypatch.setattr("storage.damage.CHECKED_AT_ONCE", 0)
    sound = path.read_bytes()
    page = ask(path, "SELECT rootpage - 1 FROM sqlite_master WHERE name = 'titles'") * 4096
    path.write_bytes(torn := sound[:page] + b"\xff" * 4096 + sound[page + 4096 :])

    async with open_desk(path) as desk:
        desk.ids = itertools.count(3 * GM)
        await desk.db._guard.checking
        with pytest.raises(StorageError, match="damaged"):
            await running.resolve_round(desk.caller())
    with pytest.raises(StorageError, match="damaged"):
        await Database.open(path)
    assert path.read_bytes() == torn

    path.write_bytes(sound)
    async with open_desk(path) as desk:
        desk.ids = itertools.count(3 * GM)
        await running.resolve_round(desk.caller())


async def test_servers_that_left_while_the_bot_was_down_are_noticed(desk):
    for guild in (1, 2):
        await desk.caller(guild=guild).campaign()
    async with desk.db.write() as tx:
        await retention.note_servers(tx, [2], desk.now)
    assert await retention.departed(desk.db, desk.now + 1) == [1]
