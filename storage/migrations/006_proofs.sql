CREATE INDEX fights_by_seal ON fights (json_extract(seeds, '$[0].commitment'));

-- The hash of a finished fight's record from before someone was removed from it, so that the
-- files that other people fetched can still be confirmed.
CREATE TABLE fingerprints (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (fight_id, hash)
) WITHOUT ROWID;
