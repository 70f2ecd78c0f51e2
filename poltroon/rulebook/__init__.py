"""The numbers of both games, and the weapons, armour and effects that they name."""
