"""AACS, the Adventurer Abstract Combat System: two lines of figures and one range."""
