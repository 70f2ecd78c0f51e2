-- Ids of servers, channels, users, messages and interactions are Discord's.
-- Times are seconds since 1970. A BLOB is zlib-compressed JSON.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE rulebooks (hash TEXT PRIMARY KEY, body BLOB NOT NULL);

CREATE TABLE fights (
    id INTEGER PRIMARY KEY,         -- the interaction that opened it
    kind TEXT NOT NULL,
    guild_id INTEGER NOT NULL,      -- 0 outside a server
    channel_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    rulebook TEXT NOT NULL,
    steps INTEGER NOT NULL,
    newest_interaction INTEGER NOT NULL,
    drawn INTEGER NOT NULL,         -- dice so far; an undo never lowers it
    updated_at REAL NOT NULL,
    ended_at REAL,
    due_at REAL,                    -- the next deadline
    message_id INTEGER,             -- the board
    post_at REAL,                   -- set while something is still to post
    failures INTEGER NOT NULL,      -- failed attempts to post it
    seeds TEXT NOT NULL,
    unposted BLOB,
    snapshot BLOB NOT NULL
);
CREATE UNIQUE INDEX fights_one_per_channel ON fights (channel_id, kind)
    WHERE ended_at IS NULL AND kind != 'duel';
CREATE INDEX fights_by_channel ON fights (channel_id, kind, id);
CREATE INDEX fights_by_guild ON fights (guild_id, ended_at, owner_id);
CREATE INDEX fights_by_end ON fights (ended_at);
CREATE INDEX fights_due ON fights (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX fights_to_post ON fights (post_at) WHERE post_at IS NOT NULL;

CREATE TABLE log (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    step INTEGER NOT NULL,
    interaction_id INTEGER,         -- NULL for a deadline
    entry BLOB NOT NULL,
    PRIMARY KEY (fight_id, step),
    UNIQUE (fight_id, interaction_id)
);

CREATE TABLE checkpoints (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    step INTEGER NOT NULL,          -- the snapshot is from just before this step
    snapshot BLOB NOT NULL,
    PRIMARY KEY (fight_id, step)
);

CREATE TABLE participants (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    forget INTEGER NOT NULL DEFAULT 0,  -- delete the fight once it has ended
    PRIMARY KEY (fight_id, user_id)
) WITHOUT ROWID;
CREATE INDEX participants_by_user ON participants (user_id);
CREATE INDEX participants_to_forget ON participants (fight_id) WHERE forget;

CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    winner_id INTEGER NOT NULL,     -- either fighter, in a draw
    loser_id INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    chance REAL NOT NULL            -- the winner's, before the duel
);
CREATE INDEX results_by_winner ON results (winner_id, guild_id);
CREATE INDEX results_by_loser ON results (loser_id, guild_id);
CREATE INDEX results_by_guild ON results (guild_id, drawn, winner_id);

CREATE TABLE titles (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    title TEXT NOT NULL
);
CREATE INDEX titles_by_guild ON titles (guild_id);

CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, gm_role_id INTEGER);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,             -- empty for the one that every server has
    house_rules TEXT NOT NULL DEFAULT '{}',
    wounds_carry INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, name)
);

CREATE TABLE campaign_channels (
    channel_id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON campaign_channels (campaign_id);

CREATE TABLE campaign_gms (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, user_id)
);

CREATE TABLE shelf (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,             -- character, monster or encounter
    owner_id INTEGER NOT NULL,      -- 0 for the campaign's own
    key TEXT NOT NULL,              -- the name, folded
    body TEXT NOT NULL,
    wounds INTEGER NOT NULL DEFAULT 0,
    active INTEGER NOT NULL DEFAULT 0,
    UNIQUE (campaign_id, kind, owner_id, key)
);
CREATE INDEX shelf_by_owner ON shelf (owner_id);

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,         -- the interaction that made it
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    made_at REAL NOT NULL,
    body TEXT NOT NULL
);
