"""The Discord client: its start, its once-a-second upkeep, and its orderly stop."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.gateway.faults import PERMISSIONS
from bot.gateway.outlets import ChannelOutlet, InteractionOutlet, is_guest
from bot.picture import Easel
from bot.sessions.app import App, explain
from bot.sessions.caller import Caller, Outlet
from bot.sessions.services import Services
from bot.settings import Settings
from bot.text.screen import note
from bot.workers import Workers, cores
from storage.database import Database

log = logging.getLogger(__name__)

MOST_WORKERS = 2
FINISH_SECONDS = 25

Work = Callable[[Caller], Awaitable[None]]


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def _outline(command: Mapping[str, Any]) -> tuple[object, ...]:
    """A command's names and its options' names, which Discord returns as they were sent."""
    return command["name"], *map(_outline, command.get("options") or ())


class Poltroon(commands.AutoShardedBot):
    app: App

    def __init__(
        self, settings: Settings, add_cogs: Callable[["Poltroon"], Awaitable[None]]
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.settings = settings
        self.easel = Easel()
        self._add_cogs = add_cogs
        self._in_flight: set[asyncio.Future[None]] = set()
        self._stopping = False
        self._db: Database | None = None
        self.tree.error(self._on_command_error)

    async def login(self, token: str) -> None:
        # Logins are rationed, so a database that cannot be used must stop the bot before one.
        self._db = self._db or await Database.open(self.settings.database)
        await super().login(token)

    async def examine(self) -> set[str]:
        """Log in without touching the database, and name the commands that need registering."""
        await super().login(self.settings.token)
        return await self._stale_commands()

    async def setup_hook(self) -> None:
        await self._add_cogs(self)
        if self._db is None:
            return
        services = Services(
            self._db,
            lambda: discord.utils.utcnow().timestamp(),
            Workers(min(cores(), MOST_WORKERS)),
            self.outlet_for,
            keep_days=self.settings.keep_days,
        )
        self.app = App(services)
        self.easel.warm_up()
        await self._register_commands(self._db)
        self._upkeep.start()

    def outlet_for(self, channel: int, user: int) -> Outlet:
        return ChannelOutlet(self, self.easel, channel, user)

    def command_definitions(self) -> list[dict[str, Any]]:
        return [command.to_dict(self.tree) for command in self.tree.get_commands()]

    async def _register_commands(self, db: Database) -> None:
        """Only when they changed here, or went missing there: Discord rations new commands."""
        definitions = self.command_definitions()
        key = f"commands of {self.application_id}"
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        if await db.setting(key) == digest:
            try:
                if not await self._stale_commands():
                    return
            except discord.HTTPException as error:
                log.warning("The registered commands could not be checked: %s", error)
                return
        await self.tree.sync()
        await db.remember(key, digest)
        log.info("Registered %d commands", len(definitions))

    async def _stale_commands(self) -> set[str]:
        registered = [command.to_dict() for command in await self.tree.fetch_commands()]
        there = [_outline(command) for command in registered]
        return {c["name"] for c in self.command_definitions() if _outline(c) not in there}

    async def on_ready(self) -> None:
        print(
            f"Poltroon is running. Invite it: {invite_link(self.application_id or 0)}", flush=True
        )

    @tasks.loop(seconds=1)
    async def _upkeep(self) -> None:
        try:
            await self.app.upkeep.tick()
        except Exception:  # an uncaught error would end the loop, and every timer with it
            log.exception("Upkeep failed")

    async def answer(self, interaction: discord.Interaction, work: Work) -> None:
        """Do the work for an interaction's caller, and see it answered whatever happens."""
        outlet, done = (
            InteractionOutlet(interaction, self.easel),
            asyncio.get_running_loop().create_future(),
        )
        caller = caller_of(interaction, outlet)
        if self._stopping:
            await outlet.warn(
                note("I am restarting, so nothing was changed. Try again in a minute.")
            )
            return
        self._in_flight.add(done)
        try:
            await work(caller)
        except Exception as error:
            await explain(caller, error)
        finally:
            await outlet.close()
            self._in_flight.remove(done)
            done.set_result(None)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Faults before a command's own code ran, such as an option from an older version."""
        log.warning("A command could not be started: %r", error)
        if interaction.type is discord.InteractionType.application_command:
            text = "That command has changed. Reload Discord and try again."
            await self.answer(interaction, lambda caller: caller.tell(text))

    async def stop_working(self) -> None:
        """Finish what is in flight, then close the database."""
        if self._db is None or self._stopping:
            return
        self._stopping = True
        if hasattr(self, "app"):
            self._upkeep.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(FINISH_SECONDS):
                    await self.app.upkeep.finish()
                    while self._in_flight:
                        await asyncio.wait(set(self._in_flight))
            self.app.services.workers.close()
        self.easel.close()
        await self._db.close()

    async def close(self) -> None:
        await self.stop_working()
        await super().close()


def caller_of(interaction: discord.Interaction, outlet: Outlet) -> Caller:
    user, channel = interaction.user, interaction.channel
    roles = user.roles if isinstance(user, discord.Member) else []
    return Caller(
        outlet,
        interaction.id,
        user.id,
        user.display_name,
        0 if is_guest(interaction) else interaction.guild_id or 0,
        interaction.channel_id or 0,
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        interaction.message.id if interaction.message else None,
        frozenset(role.id for role in roles if role),
        interaction.permissions.manage_channels,
        interaction.permissions.manage_guild,
    )
