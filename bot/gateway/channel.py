"""Posting to a channel, when there is no interaction to answer through."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.core.errors import Undelivered
from bot.encounter.board.picture.worker import PictureWorker
from bot.gateway import render, wording
from bot.gateway.faults import MISSING_ACCESS, Forbidden, attempt
from bot.ui.screen import Download, Form, Screen


class ChannelResponder:
    """Posts straight to a channel.

    That counts against Discord's 50 requests a second, so an interaction is used where possible.
    """

    def __init__(
        self,
        client: discord.Client,
        pictures: PictureWorker,
        channel: int,
        user: int,
        kind: discord.ChannelType | None = None,
    ) -> None:
        self._client = client
        self._pictures = pictures
        self._user = user
        # An archived thread is not cached, and this needs no cache.
        self._channel = client.get_partial_messageable(channel)
        self._cached = client.get_channel(channel)
        self._kind = kind or getattr(self._cached, "type", None)

    def _permissions(self) -> discord.Permissions:
        channel = self._cached
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            with suppress(discord.ClientException):  # a thread whose parent is not cached
                return channel.permissions_for(channel.guild.me)
        return discord.Permissions.all()

    @property
    def _is_thread(self) -> bool:
        return self._kind is not None and self._kind.name.endswith("thread")

    def _advice(self, code: int = 0) -> str:
        if self._kind is discord.ChannelType.private_thread and code == MISSING_ACCESS:
            return wording.NEEDS_A_MENTION
        if self._kind is None:
            return wording.NEEDS_ONE_OF_THEM
        return wording.NEEDS_THREAD_PERMISSIONS if self._is_thread else wording.NEEDS_PERMISSIONS

    async def post(self, screen: Screen) -> int:
        may = self._permissions()
        may_send = may.send_messages_in_threads if self._is_thread else may.send_messages
        # Without Embed Links, Discord would drop the embed and report success.
        if may_send and not may.embed_links:
            raise Undelivered(self._advice())
        return await self._write(screen, self._channel.send)

    async def edit(self, message: int, screen: Screen) -> None:
        await self._write(screen, self._channel.get_partial_message(message).edit, message)

    async def _write(
        self,
        screen: Screen,
        send: Callable[..., Awaitable[discord.Message]],
        editing: int = 0,
        may_attach: bool = True,
    ) -> int:
        """Send or edit a message, with its picture if that is allowed."""
        pictures = self._pictures if may_attach and self._permissions().attach_files else None
        message = await render.message(screen, pictures, editing=editing)
        try:
            async with attempt(bool(editing)):
                sent = await send(**(message.as_edit if editing else message.arguments))
        except Forbidden as failure:
            if message.picture is not None:
                return await self._write(screen, send, editing, may_attach=False)
            raise Undelivered(self._advice(failure.code)) from failure
        return message.note_sent(self._pictures, sent.id)

    async def reply_privately(self, screen: Screen, download: Download | None = None) -> None:
        """Send a direct message, unless the user has turned those off."""
        with suppress(Undelivered):
            async with attempt():
                private = await self._client.create_dm(discord.Object(self._user))
                await private.send(**(await render.message(screen, None, download)).arguments)

    async def warn(self, screen: Screen) -> None:
        await self.reply_privately(screen)

    def hide_options(self) -> None:
        """Nothing to do: a post to a channel answers no command."""

    async def ask(self, form: Form) -> None:
        raise Undelivered(wording.FORM_NEEDS_A_CLICK)
