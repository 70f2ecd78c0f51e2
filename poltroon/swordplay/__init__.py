"""Swordplay, Gary J. Robinson's dice game for duels."""
