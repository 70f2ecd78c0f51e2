"""Swordplay duels, their odds and their records."""
