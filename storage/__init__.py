"""SQLite: the schema, its migrations and every query. Snapshots are opaque here."""
