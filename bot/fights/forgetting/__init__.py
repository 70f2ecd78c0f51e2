"""Removing one person from their fights, which stay whole for everyone else."""
