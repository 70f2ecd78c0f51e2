ALTER TABLE fights ADD COLUMN pinged TEXT NOT NULL DEFAULT '';  -- a moment, then who was told of it
ALTER TABLE fights ADD COLUMN remind_at REAL;                   -- some time before due_at
CREATE INDEX fights_to_remind ON fights (remind_at) WHERE remind_at IS NOT NULL;

-- The display names of those on a server's records or among its GMs.
CREATE TABLE names (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX names_by_user ON names (user_id);

-- Servers that have removed the bot, whose data goes after a grace period.
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, left_at REAL NOT NULL);
