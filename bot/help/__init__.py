"""Things to look up, and dice for checks between fights."""
