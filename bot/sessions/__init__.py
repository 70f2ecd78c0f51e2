"""Who may do what, and the one path that an action takes. Nothing here imports discord.py."""
