"""Messages as data, and the small words that every feature uses."""
