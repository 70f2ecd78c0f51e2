"""Keeping what was played, and checking it afterwards."""
