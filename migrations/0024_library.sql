-- A host's own scenarios and packs. One need not be fit to play.
CREATE TABLE library (
    id         TEXT PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    text       TEXT NOT NULL
) STRICT;
CREATE INDEX library_by_player ON library (player);

-- Pictures of boards and counters. The bytes are in `attachments`, with the hash in place of a message's id.
CREATE TABLE pictures (
    hash  TEXT PRIMARY KEY,
    about TEXT NOT NULL
) STRICT;

-- Who holds each: an item of a library, or a game. A scenario is public and names its pictures, so
-- knowing a hash gives no right to one.
CREATE TABLE held_pictures (
    picture TEXT NOT NULL REFERENCES pictures,
    item    TEXT REFERENCES library ON DELETE CASCADE,
    game    TEXT REFERENCES games ON DELETE CASCADE,
    UNIQUE (item, picture),
    UNIQUE (game, picture)
) STRICT;
CREATE INDEX holders_by_picture ON held_pictures (picture);

CREATE TRIGGER picture_released AFTER DELETE ON held_pictures
WHEN NOT EXISTS (SELECT 1 FROM held_pictures WHERE picture = old.picture) BEGIN
    DELETE FROM pictures WHERE hash = old.picture;
    INSERT OR IGNORE INTO removed_files VALUES (old.picture);
END;
