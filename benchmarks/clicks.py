"""How soon a click that only records an order is acknowledged, beside a bot that does nothing.

The bots take turns in short bursts, so that both meet the same machine.
"""

import argparse
import asyncio
import os
import sqlite3
import statistics
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.process import BotProcess, Table, until
from tests.support.stand_in import StandIn, has_button, title

BURSTS, BURST, PAUSE = 10, 50, 0.005
ROOT = Path(__file__).parent.parent


async def waiting_for_orders(discord, channel, round_=1):
    """Four players against six goblins, in that round, with nobody hurt."""
    table = Table(discord, channel, range=2, doctrine="plain", temper="fearless", hold=True)
    await table.play_until(lambda: title(table.board).startswith("Round 1"))
    await discord.do(table.slash("gm lead", temper="fearless"))
    names = [f"user{player}" for player in table.players] + [f"Goblin {n}" for n in range(1, 7)]
    for name in names * (round_ > 1):
        await discord.do(
            table.slash("gm modifier", figure=name, name="fog", value=-10, rounds=round_ - 1)
        )
        await discord.do(
            table.slash("gm modifier", figure=name, name="mud", value=-10, rounds=round_ - 1)
        )
    for number in range(1, round_):
        await discord.do(table.slash("gm range", to=2))
        await discord.do(table.slash("encounter next"))
        await until(lambda n=number: title(table.board).startswith(f"Round {n + 1} "))
    await discord.do(table.slash("gm range", to=2))
    await asyncio.sleep(0.1)
    await table.play_until(lambda: has_button(table.board, "Attack"))
    return table


def stuff(path, fights):
    """Copy the one finished fight, log and all."""
    with closing(sqlite3.connect(path)) as db, db:
        (model,) = db.execute("SELECT id FROM fights WHERE ended_at IS NOT NULL").fetchone()
        for table, key in (("fights", "id"), ("log", "fight_id"), ("participants", "fight_id")):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join("n" if column == key else column for column in columns)
            db.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n"
                " < ?)"
                f" INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {key}"
                " = ?",
                (fights, model),
            )


async def measure(stored):
    async with AsyncExitStack() as stack:

        async def launch(**how):
            discord = await stack.enter_async_context(StandIn())
            folder = Path(stack.enter_context(TemporaryDirectory()))
            return discord, await stack.enter_async_context(BotProcess(discord, folder, **how))

        discord, _ = await launch()
        early, late = (
            await waiting_for_orders(discord, 1),
            await waiting_for_orders(discord, 2, 100),
        )

        crowded_discord, bot = await launch()
        await Table(crowded_discord, 1).play_out()
        await bot.stop()
        stuff(bot.database, stored)
        os.sync()
        started = time.perf_counter()
        await bot.start(patience=300)
        size = bot.database.stat().st_size / 1e6
        print(
            f"start-up with {stored:,} fights ({size:,.0f} MB):"
            f" {time.perf_counter() - started:.1f} s"
        )
        crowded = await waiting_for_orders(crowded_discord, 1)

        os.environ["PYTHONPATH"] = str(ROOT)
        idle_discord, _ = await launch(script=ROOT / "benchmarks" / "idle_bot.py")
        idle_discord.messages[early.board["id"]] = dict(early.board)

        cases = {
            "do-nothing bot": (idle_discord, early),
            "round 1": (discord, early),
            "round 100": (discord, late),
            f"{stored:,} fights stored": (crowded_discord, crowded),
        }
        times = {name: [] for name in cases}
        for _ in range(BURSTS):
            for name, (server, table) in cases.items():
                for _ in range(BURST):
                    click = await server.do(server.click(table.players[0], table.board, "Attack"))
                    assert not click.private_text, click.private_text
                    times[name].append(click.latency)
                    await asyncio.sleep(PAUSE)
    floor = statistics.median(times["do-nothing bot"])
    for name, latencies in times.items():
        median = statistics.median(latencies)
        print(f"{name:24} median {median * 1000:.2f} ms, {median / floor:.2f} times the floor")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=100_000)
    asyncio.run(measure(parser.parse_args().stored))
