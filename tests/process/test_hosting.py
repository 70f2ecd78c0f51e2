"""Starting, stopping, killing and backing up the real `poltroon run`."""

import asyncio
import shutil
import signal
import sqlite3
import ssl
from contextlib import closing
from unittest import mock

import aiohttp
import pytest

from bot.cli.hosting import diagnosis
from bot.gateway import client
from storage import ownership
from tests.support.desk import open_desk
from tests.support.kills import kill_and_audit
from tests.support.process import BotProcess, Table, until
from tests.support.release import RELEASES
from tests.support.stand_in import APPLICATION, Fault, StandIn, has_button, title

REGISTER = "PUT /applications/N/commands"


@pytest.fixture
async def bot(tmp_path):
    async with StandIn() as discord, BotProcess(discord, tmp_path) as process:
        yield process


async def test_it_prints_its_invite_and_registers_commands_only_when_it_must(bot):
    await until(lambda: "oauth2/authorize?client_id=900" in bot.log)
    assert "permissions=274877959168" in bot.log
    assert await bot.stop() == 0
    await bot.start()
    assert bot.discord.calls[REGISTER] == 1
    await bot.stop()
    bot.discord.commands.pop()
    code, told = await bot.run("doctor")
    assert code == 1 and "FIX commands: 1 missing" in told
    await bot.start()
    assert bot.discord.calls[REGISTER] == 2


async def test_a_round_saved_but_never_posted_is_posted_after_a_kill(bot):
    table = Table(bot.discord, 1, foes="4 zombies", range=2)
    await table.play_to_last_order()
    bot.discord.faults.append(fault := Fault("POST /interactions", 500, delay=1))
    await bot.discord.deliver(table.next_action())
    await until(lambda: not fault.times)
    await bot.stop(signal.SIGKILL)
    assert not table.reports()
    await bot.start()
    await until(table.reports)
    await table.play_out()


async def test_sigterm_finishes_what_is_in_flight(bot):
    table = Table(bot.discord, 1)
    await bot.discord.do(table.slash("duel", opponent=table.players[0]))
    bot.discord.faults.append(Fault("PATCH /webhooks", delay=3))
    await bot.discord.do(bot.discord.click(table.players[0], table.board, "Accept"))
    assert not has_button(table.board, "Rematch")
    stopping = asyncio.create_task(bot.stop())
    while "restarting" not in (await bot.discord.do(table.slash("help"))).private_text:
        assert not stopping.done()
    assert await stopping == 0
    assert has_button(table.board, "Rematch")
    assert "Traceback" not in bot.log


async def test_a_backup_taken_under_play_restores_the_fight(bot):
    table = Table(bot.discord, 1, foes="4 zombies", range=2)
    await table.play_to_last_order()
    assert (await bot.run("backup", "copy.db"))[0] == 0
    assert "exists already" in (await bot.run("backup", "copy.db"))[1]
    await table.play_out()
    await bot.stop()
    shutil.copy(bot.folder / "copy.db", bot.database)
    await bot.start()
    await bot.discord.do(table.slash("encounter status"))
    await until(lambda: has_button(table.board, "Attack"))
    assert title(table.board).startswith("Round 1")
    await table.play_out()


async def test_doctor_and_run_name_each_fault_and_its_cure(bot):
    code, told = await bot.run("doctor")
    assert code == 0 and told.count("ok ") == 5
    logins = bot.discord.calls["GET /users/@me"]
    code, told = await bot.run("run")
    assert (code, bot.discord.calls["GET /users/@me"]) == (2, logins) and "Another Poltroon" in told
    for command in ("doctor", "run"):
        code, told = await bot.run(command, DISCORD_TOKEN="wrong", POLTROON_DB="other.db")
        assert code and "rejected DISCORD_TOKEN" in told and "Traceback" not in told
    code, told = await bot.run("doctor", DISCORD_TOKEN="", POLTROON_DB="no/folder.db")
    assert code == 1 and "Reset Token" in told and "missing or read-only" in told


async def test_a_few_kills_at_random_moments_lose_nothing(tmp_path):
    counts = await kill_and_audit(tmp_path, kills=4, channels=4)
    assert counts["actions confirmed"] and counts["rounds"]


async def test_it_starts_without_user_installs_and_doctor_checks_the_application(tmp_path):
    async with StandIn() as discord:
        discord.application = {"integration_types_config": {"0": {}}}
        async with BotProcess(discord, tmp_path) as bot:
            assert {tuple(command["integration_types"]) for command in discord.commands} == {(0,)}
            code, told = await bot.run("doctor")
            assert code == 0 and "tick User Install" in told
            discord.application["interactions_endpoint_url"] = "https://example.invalid/"
            code, told = await bot.run("doctor")
            assert code == 1 and "FIX endpoint" in told


async def test_a_refused_registration_is_not_blamed_on_the_network(tmp_path):
    async with StandIn() as discord:
        discord.faults.append(Fault("PUT /applications", 403, 50001))
        code, told = await BotProcess(discord, tmp_path).run("run")
    assert code == 2 and "refused the commands" in told and "network" not in told


def test_a_missing_certificate_is_not_blamed_on_the_network():
    error = aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
    assert "Install Certificates" in diagnosis(error)


async def test_a_bot_that_keeps_restarting_slows_down_before_its_token_is_reset(
    tmp_path, monkeypatch
):
    pauses = mock.AsyncMock()
    monkeypatch.setattr(client.asyncio, "sleep", pauses)
    monkeypatch.setattr(client, "FREE_LOGINS", 2)
    async with open_desk(tmp_path / "poltroon.db") as desk:
        for _ in range(5):
            await client._ration_logins(desk.db)
    assert pauses.await_count == 3


async def test_with_another_application_s_token_it_does_not_start_and_changes_nothing(tmp_path):
    async with StandIn() as discord:
        bot = BotProcess(discord, tmp_path)
        shutil.copy(RELEASES / "1.1.0" / "poltroon.db", bot.database)
        with closing(sqlite3.connect(bot.database)) as db, db:
            db.execute("INSERT INTO meta VALUES ('commands of 17', 'digest')")
        before = bot.database.read_bytes()
        code, told = await bot.run("run")
        assert code == 2 and "belongs to the Discord application 17" in told
        assert "belongs to the Discord application 17" in (await bot.run("doctor"))[1]
        assert bot.database.read_bytes() == before and not discord.commands
        (tmp_path / ".env").write_text(f"POLTROON_MOVE_TO={APPLICATION}")
        async with bot:
            assert discord.commands
        ownership.require_owner(bot.database, APPLICATION, None)
