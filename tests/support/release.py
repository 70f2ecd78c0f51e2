"""Freezes what a release has promised: `python -m tests.support.release NAME`."""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import poltroon
from bot.sessions.caller import Press, Undelivered
from bot.sessions.duels import Contender, Terms
from bot.sessions.encounter.orders import Wish
from bot.sessions.encounter.setup import Setup
from bot.sessions.proofs import record_of
from bot.text.screen import Control
from storage import fights, schema
from tests.support.reference import definitions, leaves, terminal_commands
from tests.support.sessions import GM, offered, open_desk, presses

RELEASES = Path(__file__).parents[1] / "fixtures" / "releases"
SHEET = {"name": "Zoë", "upp": "9A8776", "skills": "whip-2", "gear": "whip, mail", "extra": "hero"}
WHIP = '{ kind = "melee", damage = "2d6", range = [0, 0, 1, "-", "-", "-"] }'


async def surface(app):
    """Every name that a habit or a script could rest on."""
    promises = [f"export {name}" for name in poltroon.__all__]
    promises += [f"verb {verb}" for verb in app.verbs]
    for name, command in leaves(await definitions()):
        options = command.get("options", [])
        required = [option["name"] for option in options if option["required"]]
        promises.append(f"/{name} requires {required}")
        for option in options:
            promises.append(f"/{name} {option['name']} of type {option['type']}")
            promises += [
                f"/{name} {option['name']}={c['value']}" for c in option.get("choices", [])
            ]
    for name, command in terminal_commands().items():
        promises += [f"poltroon {name} {flag}" for flag in command._option_string_actions]
    return sorted(promises)


async def _fill(desk):
    """Returns each fight's newest screen, with who should press what on it next."""
    app, admin, boards = desk.app, lambda: desk.caller(manages_server=True), []
    await app.house_rules.set(admin(), "weapons.whip", WHIP)
    await app.administration.set_wounds(admin(), True)
    await app.characters.submitted(desk.caller(1), Press(Control(""), fields=SHEET))
    await app.monsters.submitted(
        admin(), Press(Control(""), fields=SHEET | {"name": "Warg", "extra": "berserk"})
    )
    await app.prepared.save(desk.caller(), Setup("Den", "2 wargs"))

    await desk.melee()
    await app.gm.grant(desk.caller(), "Zoë", "bless", 1, 3)
    await app.gm.play_on(desk.caller(), "round")
    await app.gm.settings(desk.caller(), slow=True, timer="1d", hidden=True)
    await app.orders.act(desk.caller(2), Wish("evade"), "Not the face!")
    boards.append((desk.channel.board, 3, "Attack"))

    first, second = Contender(1, "A", traits="hp=30"), Contender(2, "B", traits="hp=30")
    await app.duels.challenge(desk.caller(1), first, second, Terms("a mule"))
    await desk.tap(2, "Accept")
    boards.append((desk.channel.board, 2, "Rematch"))
    await app.duels.challenge(desk.caller(1), first, second, Terms(by_hand=True))
    boards.append((desk.channel.board, 2, "Accept"))
    await app.duels.challenge(desk.caller(1), first, second, Terms(by_hand=True))
    await desk.tap(2, "Accept")
    await desk.tap(2, "Roll")
    boards.append((desk.channel.board, 1, "Yield"))

    await app.tournaments.announce(desk.caller(), "Lists", 600, equal=False)
    for user in (1, 2, 3, 4):
        await desk.tap(user, "Join")
    await desk.tap(GM, "Begin")
    for user in (1, 2, 3):
        await desk.tap(user, "Ready")
    boards.append((desk.channel.board, 4, "Ready"))
    return boards


def as_seen(screen):
    """All of a report that reaches Discord, in terms that outlast the classes."""
    sides = screen.picture.sides if screen.picture else ()
    return {
        "text": [screen.title, *screen.lines, screen.footer, screen.tone],
        "buttons": [[label, str(press.control)] for label, press in presses(screen)],
        "picture": [[f.name, f.status, list(f.health or ())] for s in sides for f in s.figures],
    }


async def freeze_unposted(folder):
    """A second database, stopped with an encounter's and a tournament's reports still to post."""

    async def refuse(*_):
        raise Undelivered

    with TemporaryDirectory() as scratch:
        async with open_desk(Path(scratch, "poltroon.db")) as desk:
            await desk.melee()
            await desk.app.gm.grant(desk.caller(), "P1", "bless", 1, 3)
            await desk.app.gm.settings(desk.caller(), hold=True, timer="1d", hidden=True)
            await desk.app.tournaments.announce(desk.caller(), "Lists", 600, equal=True)
            for user in (1, 2):
                await desk.tap(user, "Join")
            desk.channel.edit = refuse
            await desk.tap(GM, "Begin")
            await desk.app.gm.play_on(desk.caller(), "round")
            reports = []
            for id_, kind in await desk.db.all("SELECT id, kind FROM fights ORDER BY id"):
                fight = await desk.app.hosts[kind].revive(await fights.by_id(desk.db, id_))
                reports += map(as_seen, fight.backlog)
            schema.backup(Path(scratch, "poltroon.db"), folder / "unposted.db")
    (folder / "unposted.json").write_text(json.dumps(reports, indent=1) + "\n")


async def freeze(folder):
    folder.mkdir(parents=True)
    await freeze_unposted(folder)
    with TemporaryDirectory() as scratch:
        async with open_desk(Path(scratch, "poltroon.db")) as desk:
            boards = await _fill(desk)
            results = {}
            for id_, kind in await desk.db.all("SELECT id, kind FROM fights"):
                host = desk.app.hosts[kind]
                fight = await host.revive(await fights.by_id(desk.db, id_))
                results[id_] = fight.table.state.result()
                if fight.ended:
                    (folder / "record.json").write_bytes((await record_of(host, fight)).to_bytes())
            manifest = {
                "now": desk.now,
                "next_interaction": next(desk.ids),
                "results": results,
                "clicks": [
                    [user, str(offered(board, label).control)] for board, user, label in boards
                ],
                "surface": await surface(desk.app),
            }
            schema.backup(Path(scratch, "poltroon.db"), folder / "poltroon.db")
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(freeze(RELEASES / sys.argv[1]))
