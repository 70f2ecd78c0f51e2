"""What every kind of fight shares: how it is locked, stored, posted, timed and verified."""
