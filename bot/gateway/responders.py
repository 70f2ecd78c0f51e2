"""Answering through an interaction, and posting to a channel when there is none."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.core.errors import Undelivered
from bot.encounter.picture.worker import PictureWorker
from bot.gateway import render, wording
from bot.gateway.faults import InteractionExpired, attempt
from bot.ui.screen import Download, Form, Screen, note

DEFER_AFTER = 1.8  # of Discord's three seconds


def is_guest(interaction: discord.Interaction) -> bool:
    """Whether the bot is here only through a user's own install, and so can only answer."""
    return interaction.is_user_integration() and not interaction.is_guild_integration()


class ChannelResponder:
    """Counts against the 50 requests a second, so it serves only where no interaction can."""

    def __init__(
        self, client: discord.Client, pictures: PictureWorker, channel: int, user: int
    ) -> None:
        self._client, self._pictures, self._user = client, pictures, user
        # An archived thread is not cached, and this needs no cache.
        self._channel = client.get_partial_messageable(channel)

    def permissions(self) -> discord.Permissions:
        channel = self._client.get_channel(self._channel.id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            with suppress(discord.ClientException):  # a thread whose parent is not cached
                return channel.permissions_for(channel.guild.me)
        return discord.Permissions.all()

    async def post(self, screen: Screen) -> int:
        permissions = self.permissions()
        # Without Embed Links, Discord would drop the embed and report success.
        if permissions.send_messages and not permissions.embed_links:
            raise Undelivered(wording.NEEDS_PERMISSIONS)
        return (await self._write(screen, self._channel.send)).id

    async def edit(self, message: int, screen: Screen) -> None:
        await self._write(screen, self._channel.get_partial_message(message).edit, editing=True)

    async def _write(
        self, screen: Screen, send: Callable[..., Awaitable[discord.Message]], editing: bool = False
    ) -> discord.Message:
        """With its picture if that is allowed, and else without."""
        pictures = self._pictures if self.permissions().attach_files else None
        try:
            async with attempt(editing):
                arguments = await render.message(screen, pictures)
                return await send(**(render.as_edit(arguments) if editing else arguments))
        except Undelivered as failure:
            if screen.picture and failure.advice == wording.NEEDS_PERMISSIONS:
                return await self._write(replace(screen, picture=None), send, editing)
            raise

    async def reply_privately(self, screen: Screen, download: Download | None = None) -> None:
        """By direct message, which the user may have turned off."""
        with suppress(Undelivered):
            async with attempt():
                private = await self._client.create_dm(discord.Object(self._user))
                await private.send(**await render.message(screen, None, download))

    async def warn(self, screen: Screen) -> None:
        await self.reply_privately(screen)

    async def ask(self, form: Form) -> None:
        raise Undelivered(wording.FORM_NEEDS_A_CLICK)


class InteractionResponder:
    """Acknowledges in time whatever else is going on, and uses the first answer well."""

    def __init__(self, interaction: discord.Interaction, pictures: PictureWorker) -> None:
        self._interaction, self._pictures = interaction, pictures
        self._turn = asyncio.Lock()
        self._answered = False
        self._expired = False
        self._thinking = False  # deferred privately, with the reply still to come
        self._holds_source = False  # the token can edit the message that was clicked
        self._embeds_dropped = False  # Discord does that silently, without Embed Links
        self._forced_private = False  # a server can do that to apps that it has not added
        self._deferral: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferral)

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._turn:
            if self._first():
                # Deferring fixes whether the reply is private. Public posts can follow up.
                with suppress(Undelivered):
                    async with attempt():
                        await self._interaction.response.defer(
                            ephemeral=True, thinking=not self._source
                        )
                    self._thinking, self._holds_source = not self._source, bool(self._source)

    def _first(self) -> bool:
        """Claim the interaction's one direct answer."""
        self._alarm.cancel()
        first, self._answered = not self._answered, True
        return first

    @property
    def _source(self) -> discord.Message | None:
        return self._interaction.message

    def _channel(self) -> ChannelResponder:
        interaction = self._interaction
        if is_guest(interaction):
            raise Undelivered(for_good=True)
        return ChannelResponder(
            interaction.client, self._pictures, interaction.channel_id or 0, interaction.user.id
        )

    @property
    def _may_attach(self) -> bool:
        return self._interaction.app_permissions.attach_files

    async def _render(self, screen: Screen, download: Download | None) -> dict[str, Any]:
        return await render.message(screen, self._pictures if self._may_attach else None, download)

    async def _send(self, screen: Screen, private: bool, download: Download | None = None) -> int:
        interaction = self._interaction
        if self._thinking and not private:
            await self._send(note(wording.DONE), private=True)
        arguments = await self._render(screen, download)
        async with self._turn, attempt():
            if self._first():
                response = await interaction.response.send_message(**arguments, ephemeral=private)
                self._forced_private = response.is_ephemeral() and not private
                return response.message_id or (await interaction.original_response()).id
            if self._thinking and private:
                self._thinking = False
                return (await interaction.edit_original_response(**render.as_edit(arguments))).id
            if not self._thinking:
                sent = await interaction.followup.send(**arguments, ephemeral=private, wait=True)
                return sent.id
        # It was deferred while the picture was being drawn.
        return await self._send(screen, private, download)

    async def _edit_source(self, screen: Screen, download: Download | None = None) -> bool:
        """False if this interaction can no longer edit the message that it came from."""
        if self._expired or (self._answered and not self._holds_source and not self._deferral):
            return False
        arguments = render.as_edit(await self._render(screen, download))
        async with self._turn, attempt(editing=True):
            if self._first():
                await self._interaction.response.edit_message(**arguments)
                self._holds_source = True
            elif self._holds_source:
                await self._interaction.edit_original_response(**arguments)
        return self._holds_source

    async def post(self, screen: Screen) -> int:
        self._embeds_dropped |= (
            bool(screen.lines) and not self._interaction.app_permissions.embed_links
        )
        if not self._expired:
            try:
                return await self._send(screen, private=False)
            except InteractionExpired:
                self._expired = True
        return await self._channel().post(screen)

    async def edit(self, message: int, screen: Screen) -> None:
        try:
            if self._source and self._source.id == message and await self._edit_source(screen):
                return
        except InteractionExpired:
            self._expired = True
        await self._channel().edit(message, screen)

    async def reply_privately(self, screen: Screen, download: Download | None = None) -> None:
        if download and not self._may_attach:
            screen, download = note(wording.NEEDS_ATTACH_FILES), None
        with suppress(Undelivered):
            is_private = self._source and self._source.flags.ephemeral
            if not (is_private and await self._edit_source(screen, download)):
                await self._send(screen, True, download)

    async def warn(self, screen: Screen) -> None:
        with suppress(Undelivered):
            await self._send(screen, private=True)

    async def ask(self, form: Form) -> None:
        async with self._turn, attempt():
            if not self._first():
                raise Undelivered(wording.FORM_TOO_LATE)
            await self._interaction.response.send_modal(render.modal(form))

    async def close(self) -> None:
        """Leave no interaction unanswered."""
        if self._deferral:
            await self._deferral
        if self._embeds_dropped:
            await self.warn(note(wording.MAY_SHOW_EMPTY))
        elif self._forced_private:
            await self.warn(note(wording.FORCED_PRIVATE))
        elif self._source:
            await self._defer()
        elif self._thinking or not self._answered:
            await self.warn(note(wording.DONE))
