"""The longest that each request holds the event loop and a worker, at the largest sizes accepted.

With a word, such as `widest`, it runs only the groups of requests whose names have that word.
"""

import asyncio
import gc
import resource
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from bot.campaign import house_rules, imports, rosters
from bot.encounter.board import history
from bot.encounter.gm import edits, forecasts, running, undo
from bot.encounter.lobby import opening
from bot.encounter.lobby.setup import Setup
from bot.fights import verification
from bot.help import reference
from bot.privacy import requests
from bot.workers import Workers
from poltroon.errors import PoltroonError
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import Sheet
from poltroon.readers.export import write_in_parts
from poltroon.rulebook.book import default_rulebook
from poltroon.rulebook.catalogue import MAX_ENTRIES
from tests.support.desk import GM, offered, open_desk, presses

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

# Each figure has all that a sheet can hold, and no two are alike, so that no cache helps.
HEX = {"attack": 1, "exposed": 1, "damage": "20d1-30", "save": "END"}
SPELL = {"kind": "spell", "range": [-20] * 6, "damage": "1d2", "special": True, "area": 15}
CROWDED_RULES = {
    "effects": {f"hex{n}": HEX for n in range(20)} | {f"gift{n}": {"heals": 99} for n in range(8)},
    "weapons": {f"spell{n}": SPELL | {"inflicts": f"hex{n}"} for n in range(12)},
    "armour": {"wall": {"soak": 100}},
    "encounter": {"round_limit": 200},
}


def thirty_a_side(doctrine="tactician", **keys):
    def figure(side, n):
        skills = {"magic": n % 6, "melee": n // 6}
        return {"name": f"{side}{chr(0x4E00 + n)}", "upp": "FFF777", "skills": skills, **keys}

    sides = [
        {
            "name": side,
            "temper": "fearless",
            "doctrine": doctrine,
            "figures": [figure(side, n) for n in range(30)],
        }
        for side in "AB"
    ]
    return tomli_w.dumps({"range": 1, "side": sides})


GIFTS = [f"gift{n}" for n in range(8)]
WIDE = {
    "the widest fight": (
        {},
        thirty_a_side(armour="scales", abilities=["regenerating"], attacks=["sweep 1d8 area 30"]),
    ),
    "the widest round": (
        CROWDED_RULES,
        thirty_a_side(
            doctrine="plain",
            upp="ZZZ777",
            armour="wall",
            abilities=GIFTS,
            conditions=[f"hex{n}" for n in range(20)],
            attacks=["sweep 20d1-18 area 30 spell hit+10 drain hex0"],
        ),
    ),
    "the most specials": (
        CROWDED_RULES,
        thirty_a_side(
            armour="wall",
            abilities=GIFTS,
            weapons=list(CROWDED_RULES["weapons"]),
            attacks=[f"feint{letter} 1d2 area 30 special hit-17" for letter in "abcdef"],
        ),
    ),
}


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def timed(job, *args):
    started = time.process_time()
    return job(*args), time.process_time() - started, megabytes()


class TimedWorkers(Workers):
    longest = most_memory = 0

    async def run(self, job, *args):
        result, seconds, memory = await super().run(timed, job, *args)
        self.longest = max(self.longest, seconds)
        self.most_memory = max(self.most_memory, memory)
        return result


async def longest_stall(work):
    """A gap counts only as far as this process ran in it, which leaves out a busy machine."""
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        wall, processor = time.perf_counter(), time.process_time()
        await asyncio.sleep(0.001)
        longest = max(longest, min(time.perf_counter() - wall, time.process_time() - processor))
    try:
        task.result()
    except PoltroonError:
        return longest, "refused"
    return longest, ""


def largest_files(desk):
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


def wide_fight(rules, scenario, desk):
    admin = partial(desk.caller, manages_server=True)
    if rules:
        yield "import its rules", house_rules.replace(admin(), tomli_w.dumps(rules).encode())
    yield "start and rate it", opening.start(admin(), Setup(scenario=scenario))
    yield "forecast it", forecasts.forecast(admin(), None, False, 10)
    yield "begin", desk.tap(GM, "Begin")
    yield "resolve the fight", running.resolve_fight(admin())
    offers = [offer for screen in desk.channel.shown for offer in presses(screen)]
    dice = [press for label, press in offers if label == "Show dice"]
    yield "show the dice", desk.press(admin(), dice[-1])
    yield "export the story", history.export(admin())
    yield "verify it", verification.verify_fight(admin())
    yield "export one's data", requests.export(admin(), "user")
    yield "undo it", undo.undo(admin())


def most_edits(desk):
    admin = partial(desk.caller, manages_server=True)

    async def fill_a_round():
        while True:
            await edits.grant(admin(), "foes", "blessed", 1, 3)

    yield "start", opening.start(admin(), Setup(scenario=thirty_a_side(armour="plate")))
    yield "begin", desk.tap(GM, "Begin")
    yield "fill a round with edits", fill_a_round()
    yield "resolve it", running.resolve_round(admin())
    yield "undo it", undo.undo(admin())


GROUPS = {
    "the largest files": largest_files,
    **{name: partial(wide_fight, *fight) for name, fight in WIDE.items()},
    "the most edits": most_edits,
}


async def measure(requests_in_turn):
    with TemporaryDirectory() as folder:
        async with open_desk(Path(folder, "poltroon.db")) as desk:
            desk.services.workers = workers = TimedWorkers(1, niceness=0)
            for name, work in requests_in_turn(desk):
                workers.longest = 0
                seconds, outcome = await longest_stall(work)
                print(
                    f"  {name:28} loop {seconds * 1000:4.0f} ms, {megabytes():3.0f} MB;"
                    f" worker {workers.longest:4.1f} s, {workers.most_memory:3.0f} MB {outcome}",
                    flush=True,
                )
            workers.close()


def main():
    gc.freeze()  # as `poltroon run` does
    gc.set_threshold(10_000, 10, 50)
    for name, requests_in_turn in GROUPS.items():
        if all(word in name for word in sys.argv[1:]):
            print(name)
            asyncio.run(measure(requests_in_turn))


if __name__ == "__main__":
    main()
