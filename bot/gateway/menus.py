"""Resetting a menu whose pick opened a form. Nothing tells the bot if that form is cancelled."""

from contextlib import suppress
from typing import Any

import discord
from cachetools import TTLCache

from bot.core.errors import Undelivered
from bot.gateway.faults import attempt
from bot.ui.screen import Menu, Screen

TOKEN_SECONDS = 15 * 60

# A private message has no channel to be edited through, only the token that last wrote it.
_writers: TTLCache[int, discord.Webhook] = TTLCache(4096, TOKEN_SECONDS)


def is_pick(interaction: discord.Interaction) -> bool:
    data: Any = interaction.data or {}
    return "values" in data


def note_writer(interaction: discord.Interaction, message: int, screen: Screen) -> None:
    """Remember who can edit a private message, if it has a menu."""
    if any(isinstance(row, Menu) for row in screen.rows):
        _writers[message] = interaction.followup


async def reset_behind_form(interaction: discord.Interaction) -> None:
    """Edit the menu's message without changing it, so that it cannot undo a newer edit."""
    source = interaction.message
    assert source
    with suppress(Undelivered):
        async with attempt(editing=True):
            if not source.flags.ephemeral:
                await source.edit()
                return
            if writer := _writers.get(source.id):
                await writer.edit_message(source.id)
                return
    # The last resort, since Discord does not promise that a token spent on a form can do this.
    async with attempt(editing=True):
        await interaction.edit_original_response()
