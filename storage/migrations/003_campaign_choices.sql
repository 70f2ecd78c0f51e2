ALTER TABLE campaigns ADD COLUMN uses_carry INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN gms_rest INTEGER NOT NULL DEFAULT 0;     -- players may not rest
ALTER TABLE campaigns ADD COLUMN edits_shown INTEGER NOT NULL DEFAULT 0;  -- players', to the GMs
ALTER TABLE shelf ADD COLUMN spent TEXT NOT NULL DEFAULT '{}';            -- uses, by item
