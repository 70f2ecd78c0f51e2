"""The longest that each request holds the event loop, at the largest sizes that are accepted."""

import asyncio
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from bot.campaign import house_rules, imports, rosters
from bot.encounter.board import history
from bot.encounter.gm import running, undo
from bot.encounter.lobby import opening
from bot.encounter.lobby.setup import Setup
from bot.fights import verification
from bot.help import reference
from bot.privacy import requests
from poltroon.errors import PoltroonError
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import Sheet
from poltroon.readers.export import write_in_parts
from poltroon.rulebook.book import default_rulebook
from poltroon.rulebook.catalogue import MAX_ENTRIES
from tests.support.desk import GM, offered, open_desk

SKILLS = {f"{'skill' * 5}{a}{b}": 1 for a in "abcdef" for b in "abcdefghij"}
MONSTERS = [Profile(Sheet(f"Beast{chr(0x4E00 + n)}", skills=SKILLS)) for n in range(500)]
ARMOURS = {f"a{n}": {"soak": 100} for n in range(150)}
WEAPON = {"kind": "melee", "damage": "1d6", "range": [0] * 6, "against": dict.fromkeys(ARMOURS, 1)}
RULEBOOK = tomli_w.dumps(
    {
        "armour": ARMOURS,
        "weapons": {f"w{n}": WEAPON for n in range(MAX_ENTRIES - len(default_rulebook().weapons))},
        "encounter": {"round_limit": 200},
    }
).encode()
TANKS = [
    {"name": s, "temper": "fearless", "figures": [{"name": s, "count": 30, "armour": "a1"}]}
    for s in "AB"
]
ENDLESS = tomli_w.dumps({"range": 1, "side": TANKS})


async def longest_stall(work):
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - before)
    try:
        task.result()
    except PoltroonError:
        return longest, "refused"
    return longest, ""


def requests_in_turn(desk):
    admin = partial(desk.caller, manages_server=True)
    yield f"import a {len(RULEBOOK) // 1000} kB rulebook", house_rules.replace(admin(), RULEBOOK)
    yield "show it", house_rules.show(admin())
    yield "suggest its keys", house_rules.keys(admin(), changed_only=False)
    yield "change it", house_rules.set_rule(admin(), "encounter.to_hit", "7")
    yield "export it", house_rules.export(admin(), whole=True)
    yield "explain its weapons", reference.explain_rule(admin(), "weapons")
    for part in write_in_parts(MONSTERS, "json"):
        yield "import monsters", imports.start(admin(), "monster", part)
        yield "save them", desk.press(admin(), offered(desk.channel.private[-1], "Save"))
    yield "list 500", rosters.show_all(admin(), "monster")
    yield "export them", rosters.export(admin(), "monster", "csv")
    yield "browse them", reference.bestiary(admin())
    yield "name 200 foes", opening.start(admin(), Setup(foes="rat, " * 200))
    yield "start 30 a side", opening.start(admin(), Setup(scenario=ENDLESS))
    yield "begin", desk.tap(GM, "Begin")
    yield "resolve 200 rounds", running.resolve_fight(admin())
    yield "show their dice", desk.press(admin(), offered(desk.channel.shown[-3], "Show dice"))
    yield "export the story", history.export(admin())
    yield "verify it", verification.verify_fight(admin())
    yield "export the server", requests.export(admin(), "server")
    yield "undo it", undo.undo(admin())


async def main():
    with TemporaryDirectory() as folder:
        async with open_desk(Path(folder, "poltroon.db")) as desk:
            desk.services.workers.processes = 1
            for name, work in requests_in_turn(desk):
                seconds, outcome = await longest_stall(work)
                print(f"{name:28} {seconds * 1000:5.0f} ms {outcome}", flush=True)
            desk.services.workers.close()


if __name__ == "__main__":
    asyncio.run(main())
