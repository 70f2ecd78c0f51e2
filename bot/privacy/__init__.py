"""Exporting and deleting a user's or a server's data."""
