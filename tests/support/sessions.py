"""The session layer with no Discord, for what a simulator cannot do."""

import asyncio
import itertools
from contextlib import asynccontextmanager

from bot.sessions.app import App, explain
from bot.sessions.caller import Caller, Press
from bot.sessions.encounter.setup import Setup
from bot.sessions.services import Services
from bot.text.screen import Menu
from bot.workers import Workers
from storage.database import Database

GM = 1_000_000_000_000_000_000  # as long as real ids


class Channel:
    """An outlet that keeps all it is given."""

    def __init__(self):
        self.messages, self.private, self.shown, self.forms = {}, [], [], []

    async def post(self, screen):
        await self.edit(message := max(self.messages, default=0) + 1, screen)
        return message

    async def edit(self, message, screen):
        await asyncio.sleep(0)
        self.messages[message] = screen
        self.shown.append(screen)

    async def whisper(self, screen, download=None):
        self.private.append(screen)
        self.shown.append(screen)

    warn = whisper

    async def ask(self, form):
        self.forms.append(form)

    @property
    def board(self):
        return self.messages[max(self.messages)]


def presses(screen):
    """Every press that a screen offers, with its label."""
    for row in screen.rows:
        if isinstance(row, Menu):
            yield from ((option.label, Press(row.control, option.value)) for option in row.options)
        else:
            yield from ((button.label, Press(button.control)) for button in row)


def offered(screen, start):
    return next(press for label, press in presses(screen) if label.startswith(start))


class Desk:
    def __init__(self, db):
        self.db, self.channel, self.now = db, Channel(), 1_800_000_000.0
        self.app = App(
            Services(db, lambda: self.now, Workers(0), lambda *_: self.channel, reveal_seconds=0)
        )
        self.ids = itertools.count(2 * GM)

    def caller(self, user=GM, name="", channel=1, guild=1, **more):
        return Caller(
            self.channel, next(self.ids), user, name or f"P{user}", guild, channel, **more
        )

    async def press(self, caller, press):
        try:
            await self.app.press(caller, press)
        except Exception as error:
            await explain(caller, error)

    async def tap(self, user, start, **more):
        await self.press(
            self.caller(user, message=max(self.channel.messages), **more),
            offered(self.channel.board, start),
        )

    async def fight(self):
        return await self.app.encounters.load(self.caller())

    async def melee(self, players=3):
        """Users 1, 2, 3… are to give orders at sword range."""
        await self.app.mustering.start(
            self.caller(), Setup(foes="3 ogres", range=2, surprised="foes", doctrine="plain")
        )
        for user in range(1, players + 1):
            await self.tap(user, "Join")
        await self.tap(GM, "Begin")
        await self.tap(1, "Hold + stand")


@asynccontextmanager
async def open_desk(path):
    db = await Database.open(path)
    try:
        yield Desk(db)
    finally:
        await db.close()
