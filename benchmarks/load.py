"""Many channels fighting at once, each acting once in ten seconds. Linux only."""

import argparse
import asyncio
import gc
import os
import random
import re
import sqlite3
import statistics
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.process import BotProcess, Table
from tests.support.stand_in import StandIn

INTERVAL = 10
TABLES_PER_SERVER = 5


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def children(pid):
    statuses = {path.parent.name: path for path in Path("/proc").glob("[0-9]*/status")}
    return [child for child, path in statuses.items() if f"PPid:\t{pid}\n" in path.read_text()]


def peak_megabytes(pid):
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
    )


async def warm_up(tables, chance):
    """Put every table at a random point of its fight, or they would all draw pictures at once."""
    turns = asyncio.Semaphore(8)

    async def advance(table):
        async with turns:
            for _ in range(chance.randrange(1, 30)):
                await table.act()

    await asyncio.gather(*map(advance, tables))


async def play(table, start, end, actions):
    for moment in range(round((end - start) / INTERVAL + 0.5)):
        await asyncio.sleep(start + moment * INTERVAL - time.perf_counter())
        actions.append(await table.act())


async def forecast_throughout(table, end, actions):
    await table.play_until(lambda: table.board["content"])
    while time.perf_counter() < end:
        actions.append(await table.discord.do(table.slash("encounter forecast")))
        await asyncio.sleep(INTERVAL)


def bytes_per_fight(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        sizes = []
        for deletion in ("fights WHERE ended_at IS NULL", "checkpoints"):
            with db:
                db.execute(f"DELETE FROM {deletion}")
            db.execute("VACUUM")
            sizes.append(
                db.execute("PRAGMA page_count").fetchone()[0]
                * db.execute("PRAGMA page_size").fetchone()[0]
            )
        (fights,) = db.execute("SELECT count(*) FROM fights").fetchone()
    return [size / fights / 1000 for size in sizes]


async def measure(channels, seconds, forecasts):
    chance, actions = random.Random(0), []
    with TemporaryDirectory() as folder:
        async with StandIn() as discord, BotProcess(discord, Path(folder)) as bot:
            tables = [
                Table(discord, n, guild=1 + n // TABLES_PER_SERVER) for n in range(1, channels + 1)
            ]
            await warm_up(tables, chance)
            discord.calls.clear()
            discord.limited_calls.clear()
            rounds = -sum(len(table.reports()) for table in tables)
            start, cpu = time.perf_counter() + 1, cpu_seconds(bot.process.pid)
            end = start + seconds
            work = [
                play(table, start + chance.random() * INTERVAL, end, actions) for table in tables
            ]
            work += (
                [forecast_throughout(Table(discord, channels + 1), end, [])] if forecasts else []
            )
            await asyncio.gather(*work)
            cpu = (cpu_seconds(bot.process.pid) - cpu) / (time.perf_counter() - start)
            memory = peak_megabytes(bot.process.pid)
            helpers = sum(map(peak_megabytes, children(bot.process.pid)))
            rounds += sum(len(table.reports()) for table in tables)
            await bot.stop()
        assert "ERROR" not in bot.log, bot.log
        fresh, sealed = bytes_per_fight(bot.database)
    latencies = sorted(action.latency * 1000 for action in actions)
    print(f"{channels:,} channels, {len(actions):,} actions in {seconds} s")
    print(
        f"acknowledged in: median {statistics.median(latencies):.1f} ms,"
        f" 99th percentile {latencies[int(len(latencies) * 0.99)]:.0f} ms, worst"
        f" {latencies[-1]:.0f} ms"
    )
    print(f"bot process: peak {memory:.0f} MB, {cpu:.0%} of a core")
    print(f"its helper processes: peak {helpers:.0f} MB in all")
    print(f"calls: {discord.calls.total() / rounds:.1f} a round, counting the lobbies")
    by_second = Counter(second for second, _ in discord.limited_calls)
    print(f"calls that count against 50 a second: at most {max(by_second.values(), default=0)}")
    print(f"a finished fight: {fresh:.1f} kB while it can be undone, then {sealed:.1f} kB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--channels", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--forecasts", action="store_true", help="run one every ten seconds too")
    options = parser.parse_args()
    gc.disable()  # the stand-in keeps all it sees, and its own pauses would be timed as the bot's
    asyncio.run(measure(options.channels, options.seconds, options.forecasts))
