"""Monsters from stat blocks of the Basic, OSE and Basic Fantasy family."""
