"""How the bot leads a side. It reads no dice, and none of the foe's filed orders."""
