-- The one fight that owns a character's health, from its Begin to its ending.
ALTER TABLE shelf ADD COLUMN fight_id INTEGER REFERENCES fights ON DELETE SET NULL;
CREATE INDEX shelf_by_fight ON shelf (fight_id) WHERE fight_id IS NOT NULL;

-- The position from which an encounter began.
CREATE TABLE openings (
    fight_id INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- Release 1.0.0's unsaved imports. A draft lasts only a day.
DELETE FROM drafts WHERE body LIKE '[[%';
