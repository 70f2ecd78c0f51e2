"""A discord.py bot that does nothing but acknowledge clicks: the floor for `clicks`."""

import os

import discord

from tests.support.loopback import point_at_stand_in


class IdleBot(discord.AutoShardedClient):
    async def on_interaction(self, interaction):
        await interaction.response.edit_message(content=interaction.message.content)


if __name__ == "__main__":
    point_at_stand_in()
    IdleBot(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
