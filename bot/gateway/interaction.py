"""Answering through an interaction."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord

from bot.core.errors import MessageLost, Rejected, Undelivered
from bot.encounter.board.picture.worker import PictureWorker
from bot.gateway import render, wording
from bot.gateway.channel import ChannelResponder
from bot.gateway.faults import Forbidden, InteractionExpired, WentThrough, attempt
from bot.ui.screen import Download, Form, Screen, note

SERVER_INSTALL = 0
USER_INSTALL = 1
DEFER_AFTER = 1.8  # seconds, of the three that Discord allows for an answer
QUICK_UPLOAD = 100_000  # bytes that are sure to upload within those three seconds


def is_guest(interaction: discord.Interaction) -> bool:
    """Whether the bot is here only through a user's own install, and so can only answer."""
    # discord.py's `is_user_integration` is true only for whoever installed it.
    owners = interaction._integration_owners
    return USER_INSTALL in owners and SERVER_INSTALL not in owners


class InteractionResponder:
    """Answers one interaction. If the answer is slow to come, it defers in time."""

    def __init__(self, interaction: discord.Interaction, pictures: PictureWorker) -> None:
        self._interaction = interaction
        self._pictures = pictures
        self._turn = asyncio.Lock()
        self._answered = False
        self._expired = False
        self._thinking = False  # deferred privately, with the reply still to come
        self._holds_source = False  # the token can edit the message that was clicked
        self._embeds_dropped = False  # Discord does that silently, without Embed Links
        self._forced_private = False  # a server can do that to apps that it has not added
        self._hides_options = False
        self._deferral: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferral)

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._turn:
            if not self._answered:
                # Deferring fixes whether the reply is private. Public posts can follow up.
                with suppress(Undelivered):
                    async with self._answering():
                        response = self._interaction.response
                        await response.defer(ephemeral=True, thinking=not self._source)
                    self._thinking = not self._source
                    self._holds_source = bool(self._source)

    @asynccontextmanager
    async def _answering(self, editing: bool = False) -> AsyncIterator[None]:
        """Use the interaction's one direct answer. If Discord refuses it, it can be used again."""
        self._alarm.cancel()
        self._answered = True
        try:
            with suppress(WentThrough):
                async with attempt(editing):
                    yield
        except (Rejected, Forbidden, MessageLost):
            self._answered = False
            raise

    @property
    def _source(self) -> discord.Message | None:
        return self._interaction.message

    def _channel(self) -> ChannelResponder:
        interaction = self._interaction
        if is_guest(interaction):
            raise Undelivered(for_good=True)
        return ChannelResponder(
            interaction.client,
            self._pictures,
            channel=interaction.channel_id or 0,
            user=interaction.user.id,
            kind=interaction.channel.type if interaction.channel else None,
        )

    @property
    def _may_attach(self) -> bool:
        return self._interaction.app_permissions.attach_files

    async def _render(
        self, screen: Screen, download: Download | None, editing: int = 0
    ) -> render.Message:
        if download and len(download.data) > QUICK_UPLOAD:
            await self._defer()
        pictures = self._pictures if self._may_attach else None
        return await render.message(screen, pictures, download, editing)

    async def _send(self, screen: Screen, private: bool, download: Download | None = None) -> int:
        interaction = self._interaction
        if self._thinking and not private:
            await self._send(note(wording.DONE), private=True)
        message = await self._render(screen, download)
        async with self._turn:
            if not self._answered:
                id_ = await self._answer(message.arguments, private)
                return message.note_sent(self._pictures, id_)
            async with attempt(uploading=bool(download)):
                if self._thinking and private:
                    sent = await interaction.edit_original_response(**message.as_edit)
                    self._thinking = False
                    return sent.id
                if not self._thinking:
                    more = await interaction.followup.send(
                        **message.arguments, ephemeral=private, wait=True
                    )
                    return message.note_sent(self._pictures, more.id)
        # It was deferred while the picture was being drawn.
        return await self._send(screen, private, download)

    async def _answer(self, arguments: dict[str, Any], private: bool) -> int:
        async with self._answering():
            response = await self._interaction.response.send_message(**arguments, ephemeral=private)
            self._forced_private = response.is_ephemeral() and not private
            if response.message_id:
                return response.message_id
        async with attempt():
            return (await self._interaction.original_response()).id

    async def _edit_source(self, screen: Screen, download: Download | None = None) -> bool:
        """Edit the message that was clicked. Returns False if this interaction no longer can."""
        if self._expired or (self._answered and not self._holds_source and not self._deferral):
            return False
        source = self._source.id if self._source else 0
        message = await self._render(screen, download, source)
        async with self._turn:
            if not self._answered:
                async with self._answering(editing=True):
                    await self._interaction.response.edit_message(**message.as_edit)
                self._holds_source = True
            elif self._holds_source:
                async with attempt(editing=True, uploading=bool(download)):
                    await self._interaction.edit_original_response(**message.as_edit)
        if self._holds_source:
            message.note_sent(self._pictures, source)
        return self._holds_source

    def hide_options(self) -> None:
        interaction = self._interaction
        self._hides_options = bool(interaction.command and list(interaction.namespace))

    async def post(self, screen: Screen) -> int:
        if self._hides_options:
            await self._defer()  # privately
            try:
                return await self._channel().post(screen)
            except Undelivered as failure:
                # Where the bot may not post by itself, it can still follow up its private answer.
                if not failure.advice:
                    raise
        if screen.lines and not self._interaction.app_permissions.embed_links:
            self._embeds_dropped = True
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
            screen = note(wording.NEEDS_ATTACH_FILES)
            download = None
        try:
            is_private = self._source is not None and self._source.flags.ephemeral
            if not (is_private and await self._edit_source(screen, download)):
                await self._send(screen, private=True, download=download)
        except Undelivered as failure:
            if download or failure.advice:
                await self.warn(note(failure.advice or wording.NOT_UPLOADED))

    async def warn(self, screen: Screen) -> None:
        with suppress(Undelivered):
            await self._send(screen, private=True)

    async def ask(self, form: Form) -> None:
        async with self._turn:
            if self._answered:
                raise Undelivered(wording.FORM_TOO_LATE)
            async with self._answering():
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
