"""The messages that offer and confirm orders."""
