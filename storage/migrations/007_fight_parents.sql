-- The channel that a fight's thread is in: 0 outside a thread, and NULL where it was not noted.
ALTER TABLE fights ADD COLUMN parent_id INTEGER;
