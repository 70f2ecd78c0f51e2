"""The messages of an encounter. They see only what a view of it shows."""
