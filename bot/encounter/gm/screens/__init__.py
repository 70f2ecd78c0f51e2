"""The messages that only the GM uses."""
