"""The side of the bot that speaks to Discord."""
