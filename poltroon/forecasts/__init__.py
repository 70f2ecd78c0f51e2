"""Playing a fight many times, to rate it, size it or pick its foes."""
