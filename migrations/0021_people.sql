ALTER TABLE players ADD COLUMN barred INTEGER NOT NULL DEFAULT 0;
CREATE INDEX barred_players ON players (id) WHERE barred;
-- The number by which Discord mentions them.
ALTER TABLE players ADD COLUMN discord TEXT;

-- A player's totals over the seats that they have finished or left. Deleting a game takes nothing off.
CREATE TABLE records (
    player   INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    finished INTEGER NOT NULL,
    resigned INTEGER NOT NULL,
    -- Deadlines.
    kept     INTEGER NOT NULL,
    missed   INTEGER NOT NULL
) STRICT;

-- How a seat ended, for the person who played most of it.
CREATE TABLE results (
    game    TEXT REFERENCES games ON DELETE SET NULL,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The names of what was played, and of the seat.
    played  TEXT NOT NULL,
    power   TEXT NOT NULL,
    won     INTEGER NOT NULL,
    winners INTEGER NOT NULL,
    rated   INTEGER NOT NULL,
    at      INTEGER NOT NULL
) STRICT;
CREATE INDEX results_by_player ON results (player, at);
CREATE INDEX results_by_game ON results (game);

CREATE TABLE ratings (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind        TEXT NOT NULL,
    mean        REAL NOT NULL,
    uncertainty REAL NOT NULL,
    games       INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;

-- A player has a row while their profile is public.
CREATE TABLE profiles (
    player   INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    -- Random, for its address.
    handle   TEXT NOT NULL UNIQUE,
    name     TEXT NOT NULL,
    -- The same for all names that look alike.
    likeness TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE blocks (
    id      TEXT PRIMARY KEY,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- As the player knew them. Two rows for one person must not show who is behind an alias.
    name    TEXT NOT NULL,
    UNIQUE (player, blocked, name)
) STRICT;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE complaints (
    id       TEXT PRIMARY KEY,
    game     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    -- NULL if it is about the game itself.
    accused  INTEGER REFERENCES players ON DELETE CASCADE,
    name     TEXT NOT NULL,
    reporter INTEGER REFERENCES players ON DELETE CASCADE,
    words    TEXT NOT NULL,
    at       INTEGER NOT NULL
) STRICT;
