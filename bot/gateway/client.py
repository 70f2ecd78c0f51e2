"""The Discord client: its start, its once-a-second tick, and its orderly stop."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.app import RUNNERS, explain
from bot.core.caller import Caller
from bot.core.responder import Responder
from bot.core.services import Services
from bot.encounter.picture.worker import PictureWorker
from bot.fights.scheduler import Scheduler
from bot.gateway import render, wording
from bot.gateway.faults import PERMISSIONS
from bot.gateway.responders import ChannelResponder, InteractionResponder, is_guest
from bot.settings import Settings
from bot.ui.screen import note
from bot.workers import Workers, cores
from storage.database import Database

log = logging.getLogger(__name__)

MOST_WORKERS = 2
FINISH_SECONDS = 25

P = ParamSpec("P")
Work = Callable[Concatenate[Caller, P], Awaitable[object]]


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def _outline(command: Mapping[str, Any]) -> tuple[object, ...]:
    """A command's names and its options' names, which Discord returns as they were sent."""
    return command["name"], *map(_outline, command.get("options") or ())


class Poltroon(commands.AutoShardedBot):
    services: Services
    scheduler: Scheduler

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
        self.pictures = PictureWorker()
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
        self.services = Services(
            self._db,
            lambda: discord.utils.utcnow().timestamp(),
            Workers(min(cores(), MOST_WORKERS)),
            lambda channel, user: ChannelResponder(self, self.pictures, channel, user),
            keep_days=self.settings.keep_days,
        )
        self.scheduler = Scheduler(self.services, RUNNERS)
        self.pictures.warm_up()
        await self._register_commands(self._db)
        self._tick.start()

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
        print(wording.RUNNING.format(link=invite_link(self.application_id or 0)), flush=True)

    @tasks.loop(seconds=1)
    async def _tick(self) -> None:
        try:
            await self.scheduler.tick()
        except Exception:  # an uncaught error would end the loop, and every timer with it
            log.exception("The scheduler failed")

    async def answer(
        self, interaction: discord.Interaction, work: Work[P], *args: P.args, **options: P.kwargs
    ) -> None:
        """Do the work for an interaction's caller, and see it answered whatever happens."""
        responder = InteractionResponder(interaction, self.pictures)
        if self._stopping:
            await responder.warn(note(wording.RESTARTING))
            return
        caller, done = self.caller_of(interaction, responder), asyncio.Future[None]()
        self._in_flight.add(done)
        try:
            await work(caller, *args, **options)
        except Exception as error:
            await explain(caller, error)
        finally:
            await responder.close()
            self._in_flight.remove(done)
            done.set_result(None)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Faults before a command's own code ran, such as an option from an older version."""
        log.warning("A command could not be started: %r", error)
        if interaction.type is discord.InteractionType.application_command:
            await self.answer(interaction, Caller.tell, wording.COMMAND_CHANGED)

    async def stop_working(self) -> None:
        """Finish what is in flight, then close the database."""
        if self._db is None or self._stopping:
            return
        self._stopping = True
        if hasattr(self, "scheduler"):
            self._tick.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(FINISH_SECONDS):
                    await self.scheduler.finish()
                    while self._in_flight:
                        await asyncio.wait(set(self._in_flight))
            self.services.workers.close()
        self.pictures.close()
        await self._db.close()

    async def close(self) -> None:
        await self.stop_working()
        await super().close()

    def caller_of(self, interaction: discord.Interaction, responder: Responder) -> Caller:
        user, channel = interaction.user, interaction.channel
        roles = user.roles if isinstance(user, discord.Member) else []
        return Caller(
            services=self.services,
            responder=responder,
            interaction=interaction.id,
            user=user.id,
            name=user.display_name,
            guild=0 if is_guest(interaction) else interaction.guild_id or 0,
            channel=interaction.channel_id or 0,
            parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
            press=render.press(interaction),
            message=interaction.message.id if interaction.message else None,
            roles=frozenset(role.id for role in roles if role),
            manages_channel=interaction.permissions.manage_channels,
            manages_server=interaction.permissions.manage_guild,
        )
