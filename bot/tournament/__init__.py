"""A knockout of duels."""
