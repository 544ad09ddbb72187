-- Times are milliseconds since 1970. An audience is a bit for each seat, or 0 for the public.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL DEFAULT '',
    -- An IANA name, for showing times in mail and without JavaScript.
    zone       TEXT,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE keys (
    hash     TEXT PRIMARY KEY,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- A personal link, which signs in other devices. A player has one at most.
    personal INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_player ON keys (player);

-- What a request with an idempotency key came to, so that it is not carried out twice.
CREATE TABLE receipts (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    key         TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    outcome     TEXT NOT NULL,
    at          INTEGER NOT NULL,
    PRIMARY KEY (player, key)
) STRICT, WITHOUT ROWID;

-- Never changed, so that no upgrade changes a game in play.
CREATE TABLE scenarios (
    hash TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE games (
    id            TEXT PRIMARY KEY,
    kind          TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    scenario      TEXT NOT NULL REFERENCES scenarios,
    options       TEXT NOT NULL,
    secret        TEXT NOT NULL,
    title         TEXT NOT NULL,
    listed        INTEGER NOT NULL,
    status        TEXT NOT NULL,
    created_at    INTEGER NOT NULL,
    -- These two count only what the public can see.
    version       INTEGER NOT NULL,
    updated_at    INTEGER NOT NULL,
    -- The journal's length and its last hash.
    entries       INTEGER NOT NULL,
    head          TEXT,
    snapshot      TEXT,
    -- The game's clock, and when it next needs attention.
    timer         TEXT NOT NULL,
    wake_at       INTEGER
) STRICT;
CREATE INDEX waking_games ON games (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX listed_games ON games (updated_at) WHERE listed;

CREATE TABLE seats (
    game          TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    slug          TEXT NOT NULL,
    player        INTEGER REFERENCES players,
    bot           TEXT,
    name          TEXT NOT NULL,
    -- The seat's share of the seed, fixed when play starts.
    words         TEXT NOT NULL,
    -- Counts the changes that this seat can see and the public cannot.
    version       INTEGER NOT NULL,
    -- Of several seats, a player is shown the one chosen last.
    chosen_at     INTEGER NOT NULL,
    seen_at       INTEGER,
    -- The last event shown to the seat, and the last before those that count as new.
    seen_event    INTEGER NOT NULL,
    old_event     INTEGER NOT NULL,
    -- Letters and private events up to these were for an earlier holder of the seat.
    closed_letter INTEGER NOT NULL,
    closed_event  INTEGER NOT NULL,
    former_player INTEGER REFERENCES players,
    away_until    INTEGER,
    missed        INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player) WHERE player IS NOT NULL;

CREATE TABLE moderators (
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players,
    name   TEXT NOT NULL,
    PRIMARY KEY (game, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX moderators_by_player ON moderators (player);

CREATE TABLE invitations (
    hash    TEXT PRIMARY KEY,
    game    TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The code is this, signed by the server.
    nonce   TEXT NOT NULL,
    -- NULL for a seat to be drawn by lot.
    seat    INTEGER,
    used_by INTEGER REFERENCES players
) STRICT;
CREATE INDEX invitations_by_game ON invitations (game);

CREATE TABLE journal (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seq  INTEGER NOT NULL,
    link TEXT NOT NULL,
    at   INTEGER NOT NULL,
    PRIMARY KEY (game, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    game     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    report   INTEGER NOT NULL,
    audience INTEGER NOT NULL,
    tone     TEXT NOT NULL,
    prose    TEXT NOT NULL,
    at       INTEGER NOT NULL
) STRICT;
CREATE INDEX events_by_report ON events (game, report);

-- The reports that are fixed, each with the game as its phase ended.
CREATE TABLE reports (
    game     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    title    TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (game, number)
) STRICT;

CREATE TABLE messages (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Random, so that it tells nothing of other messages.
    id       TEXT NOT NULL UNIQUE,
    game     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    audience INTEGER NOT NULL,
    -- NULL for a moderator who has no seat.
    seat     INTEGER,
    player   INTEGER REFERENCES players,
    author   TEXT NOT NULL,
    body     TEXT NOT NULL,
    sent_at  INTEGER NOT NULL,
    -- By a moderator. The body is then empty.
    hidden   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX messages_by_game ON messages (game);
CREATE INDEX messages_by_conversation ON messages (game, audience);

-- Each conversation that has a message, and its latest.
CREATE TABLE conversations (
    game     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    audience INTEGER NOT NULL,
    latest   INTEGER NOT NULL,
    PRIMARY KEY (game, audience)
) STRICT, WITHOUT ROWID;

-- The last message of a conversation that a player has been shown.
CREATE TABLE bookmarks (
    game     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    audience INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    PRIMARY KEY (game, player, audience)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    body   TEXT NOT NULL,
    PRIMARY KEY (game, player)
) STRICT;

-- What people were to be told. With no player, a notice is the table's, and public.
CREATE TABLE notices (
    seq     INTEGER PRIMARY KEY AUTOINCREMENT,
    id      TEXT NOT NULL UNIQUE,
    game    TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player  INTEGER REFERENCES players ON DELETE CASCADE,
    seat    INTEGER,
    notice  TEXT NOT NULL,
    summary TEXT NOT NULL,
    due     INTEGER,
    at      INTEGER NOT NULL
) STRICT;
CREATE INDEX notices_by_game ON notices (game, player);
CREATE INDEX notices_by_player ON notices (player) WHERE player IS NOT NULL;

CREATE TABLE outbox (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    channel  TEXT NOT NULL,
    game     TEXT REFERENCES games ON DELETE CASCADE,
    player   INTEGER REFERENCES players ON DELETE CASCADE,
    contents TEXT NOT NULL,
    -- NULL once the outbox has given up.
    due_at   INTEGER,
    attempts INTEGER NOT NULL DEFAULT 0,
    -- Why the last attempt failed.
    cause    TEXT
) STRICT;
CREATE INDEX outbox_by_time ON outbox (channel, due_at);
CREATE INDEX outbox_by_game ON outbox (game);
