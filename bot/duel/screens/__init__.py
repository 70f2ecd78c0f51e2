"""The messages of a duel."""
