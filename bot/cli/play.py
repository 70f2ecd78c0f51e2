"""`poltroon play`: the Discord sessions, with the terminal for a channel."""

import asyncio
import itertools
import re
import time
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli import console
from bot.sessions.app import App, explain
from bot.sessions.caller import Caller, Press
from bot.sessions.encounter.setup import Setup
from bot.sessions.services import Services
from bot.text.screen import Download, Form, Menu, Screen
from bot.workers import Workers
from poltroon.files import decode
from storage import campaigns
from storage.database import Database

PLAYER = GUILD = CHANNEL = 1
DEFAULT_FOES = "2 goblins"


class _Quit(BaseException):
    """Not an Exception, so that no session mistakes it for a fault."""


def _ask(prompt: str) -> str:
    try:
        answer = input(prompt).strip()
    except EOFError:
        raise _Quit from None
    if answer.lower() in ("q", "quit"):
        raise _Quit
    return answer


class Terminal:
    """An outlet that prints, and keeps the screens that can still be pressed."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.messages: list[Screen] = []
        self.private: Screen | None = None
        self.form: Form | None = None
        self.quiet = False

    def _print(self, screen: Screen) -> None:
        def named(text: str) -> str:
            return re.sub(r"(?<!\\)<@\d+>", lambda _: self.name, text)

        if not self.quiet:
            print()
            console.show_screen(
                replace(
                    screen, lines=tuple(map(named, screen.lines)), content=named(screen.content)
                )
            )

    async def post(self, screen: Screen) -> int:
        self.messages.append(screen)
        self._print(screen)
        return len(self.messages)

    async def edit(self, message: int, screen: Screen) -> None:
        self.messages[message - 1] = screen
        self._print(screen)

    async def whisper(self, screen: Screen, download: Download | None = None) -> None:
        self.private = screen if screen.rows else None
        self._print(screen)
        if download:
            console.write(Path(download.name), download.data)
            print(f"Saved {download.name}")

    async def warn(self, screen: Screen) -> None:
        self._print(screen)

    async def ask(self, form: Form) -> None:
        self.form = form

    def next_press(self) -> tuple[Press, int | None]:
        """What the player chooses, and from which public message."""
        if form := self.form:
            self.form = None
            return Press(
                form.control, fields={f.key: _ask(f"{f.label} ") for f in form.inputs}
            ), None
        while True:
            private, self.private = self.private, None
            # The report above the board keeps its Show dice button.
            screens = [private] if private else self.messages[:-3:-1]
            choices = [choice for screen in screens for choice in _choices(screen)]
            picked = _pick([label for label, _ in choices] + ["Back to the board"] * bool(private))
            if picked == len(choices):
                self._print(self.messages[-1])
                continue
            choice = choices[picked][1]
            if isinstance(choice, Menu):
                labels = [
                    " · ".join(filter(None, (o.label, o.description))) for o in choice.options
                ]
                choice = Press(choice.control, choice.options[_pick(labels)].value)
            return choice, None if private else len(self.messages)


def _choices(screen: Screen) -> list[tuple[str, Press | Menu]]:
    return [
        *_buttons(screen),
        *((row.placeholder, row) for row in screen.rows if isinstance(row, Menu)),
    ]


def _buttons(screen: Screen) -> list[tuple[str, Press]]:
    rows = (row for row in screen.rows if not isinstance(row, Menu))
    return [(button.label, Press(button.control)) for row in rows for button in row]


def _pick(labels: list[str]) -> int:
    print()
    for number, label in enumerate(labels, 1):
        print(f"  {number}. {label}")
    while True:
        answer = _ask("Number (Enter for 1, q to quit): ") or "1"
        if answer.isdecimal() and len(answer) < 4 and 1 <= int(answer) <= len(labels):
            return int(answer) - 1
        print(f"Type a number from 1 to {len(labels)}.")


async def _session(options: Namespace, database: Database) -> None:
    terminal, ids = Terminal(options.name), itertools.count(int(time.time()))
    app = App(Services(database, time.time, Workers(0), lambda *_: terminal))

    def caller(message: int | None = None) -> Caller:
        return Caller(terminal, next(ids), PLAYER, options.name, GUILD, CHANNEL, message=message)

    campaign = await app.services.campaigns.at(caller())
    async with app.services.campaigns.changing() as tx:
        campaigns.set_house_rules(
            tx, campaign.id, console.rulebook(options).model_dump_json(exclude_none=True)
        )
    party = (
        [figure.name for figure in console.scenario(options).encounter.sides[0].figures]
        if options.file
        else []
    )
    scenario = console.read(options.file, decode) if options.file else None
    foes = options.foes or (None if scenario else DEFAULT_FOES)
    terminal.quiet = True
    await app.mustering.start(caller(), Setup(foes=foes, scenario=scenario))
    for figure in party or [""]:
        await app.mustering.join(caller(), figure, None)
    terminal.quiet = False
    await app.press(caller(), dict(_buttons(terminal.messages[0]))["Begin"])
    while not await _is_done(app, caller(), terminal):
        press, message = terminal.next_press()
        try:
            await app.press(caller(message), press)
        except Exception as error:
            await explain(caller(), error)


async def _is_done(app: App, caller: Caller, terminal: Terminal) -> bool:
    """Enter at the summary ends the game, where its first button would start a rematch."""
    if terminal.private or not (await app.encounters.load(caller)).ended:
        return False
    return _ask("\nThe fight is over. Enter to finish, or m for more: ").lower() != "m"


def play(options: Namespace) -> None:
    async def run() -> None:
        with TemporaryDirectory() as folder:
            database = await Database.open(Path(folder, "play.db"))
            try:
                await _session(options, database)
            except _Quit:
                print()
            finally:
                await database.close()

    # Not asyncio.run, which would hold back Ctrl-C until the player had answered the prompt.
    with closing(asyncio.new_event_loop()) as loop:
        loop.run_until_complete(run())
