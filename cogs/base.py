"""What the cogs share."""

from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.caller import Person
from bot.core.errors import Refusal, Undelivered
from bot.gateway import wording
from bot.gateway.client import Poltroon
from bot.gateway.faults import attempt
from poltroon.files import MAX_BYTES, check_size
from poltroon.rulebook import RANGES

Interaction = discord.Interaction[Poltroon]
File = discord.Attachment
Name = app_commands.Range[str, 1, 100]
Line = app_commands.Range[str, 1, 200]
Text = app_commands.Range[str, 1, 1000]

RANGE_CHOICES = [
    app_commands.Choice(name=f"{n}, {name}", value=n) for n, name in enumerate(RANGES, 1)
]

C = TypeVar("C")


class Cog(commands.Cog):
    def __init__(self, bot: Poltroon) -> None:
        self.bot = bot
        self.answer = bot.answer


def anywhere(command: C) -> C:
    """Also in DMs and group chats, and when the bot is installed on a user's account."""
    installs = app_commands.allowed_installs(guilds=True, users=True)
    contexts = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return installs(contexts(command))


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refusal(wording.IS_A_BOT.format(user=user.mention))
    return Person(user.id, user.display_name)


def member(interaction: Interaction, user: discord.User | discord.Member) -> Person:
    """Discord takes anyone's id for an option, even from outside the server."""
    if interaction.guild_id and not isinstance(user, discord.Member):
        raise Refusal(wording.NOT_ON_THE_SERVER.format(user=user.mention))
    return person(user)


async def download(attachment: File, limit: int = MAX_BYTES) -> bytes:
    check_size(attachment.size, limit)
    try:
        async with attempt():
            return await attachment.read()
    except Undelivered:
        raise Refusal(wording.NOT_FETCHED) from None
