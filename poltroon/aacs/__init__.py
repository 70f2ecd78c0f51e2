"""AACS, the Adventurer Abstract Combat System: two lines of figures and one range.

These modules are the rules of a round. How the bot leads a side is in `doctrine`.
"""
