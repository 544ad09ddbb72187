-- How strangers get a seat, the share of deadlines that they must have kept, and whether names are hidden.
ALTER TABLE games ADD COLUMN joining TEXT NOT NULL DEFAULT 'invitation';
ALTER TABLE games ADD COLUMN reliability INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN anonymous INTEGER NOT NULL DEFAULT 0;
-- Who has answered for each seat, as JSON. It is in this row because every order writes it anyway.
ALTER TABLE games ADD COLUMN attendance TEXT NOT NULL DEFAULT '{}';

-- The seat wants a substitute.
ALTER TABLE seats ADD COLUMN advertised INTEGER NOT NULL DEFAULT 0;
-- In an anonymous game `name` is an alias, and this takes its place at the end.
ALTER TABLE seats ADD COLUMN hidden_name TEXT NOT NULL DEFAULT '';

-- The player for whom a rematch keeps the seat.
ALTER TABLE invitations ADD COLUMN guest INTEGER REFERENCES players ON DELETE SET NULL;
CREATE INDEX invitations_by_guest ON invitations (guest) WHERE guest IS NOT NULL;

-- The public games that a stranger can join.
CREATE TABLE lobby (
    game  TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    since INTEGER NOT NULL
) STRICT;
CREATE INDEX lobby_by_age ON lobby (since);

CREATE TABLE seat_requests (
    id          TEXT PRIMARY KEY,
    game        TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name        TEXT NOT NULL,
    words       TEXT NOT NULL,
    routine     INTEGER NOT NULL,
    -- A bit for each seat that would do, or 0 for any.
    wishes      INTEGER NOT NULL,
    note        TEXT NOT NULL,
    turned_down INTEGER NOT NULL,
    UNIQUE (game, player)
) STRICT;
CREATE INDEX seat_requests_by_player ON seat_requests (player);

-- Who waits for the next game of a kind, with so many days to answer.
CREATE TABLE waiting_list (
    kind    TEXT NOT NULL,
    days    INTEGER NOT NULL,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name    TEXT NOT NULL,
    words   TEXT NOT NULL,
    routine INTEGER NOT NULL,
    wishes  INTEGER NOT NULL,
    since   INTEGER NOT NULL,
    PRIMARY KEY (player, kind, days)
) STRICT;
CREATE INDEX waiting_list_by_game ON waiting_list (kind, days, since);

CREATE TABLE rematches (
    game    TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rematch TEXT NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
