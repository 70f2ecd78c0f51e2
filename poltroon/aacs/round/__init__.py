"""The steps of a round, from morale to the last attack."""
