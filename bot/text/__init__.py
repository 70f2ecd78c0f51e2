"""Every word that the bot says, as screens. Nothing here imports discord.py."""
