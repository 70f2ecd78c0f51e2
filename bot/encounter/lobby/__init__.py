"""Before the first round: setting up, joining, and going on from an earlier fight."""
