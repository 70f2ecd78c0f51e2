"""The messages that tell the fight."""
