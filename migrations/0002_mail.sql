-- Addresses are ASCII, and compared without regard to case.

-- Where a player's mail goes.
CREATE TABLE mailboxes (
    player     INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    address    TEXT NOT NULL COLLATE NOCASE,
    confirmed  INTEGER NOT NULL,
    preference TEXT NOT NULL,
    -- The token that unsubscribes is this, signed by the server.
    nonce      TEXT NOT NULL
) STRICT;
CREATE INDEX mailboxes_by_address ON mailboxes (address);

-- Addresses that have had their one confirmation, and have not answered it.
CREATE TABLE unanswered_addresses (
    address TEXT PRIMARY KEY COLLATE NOCASE
) STRICT, WITHOUT ROWID;

-- What the tokens in mails stand for.
CREATE TABLE mail_tokens (
    hash    TEXT PRIMARY KEY,
    address TEXT NOT NULL COLLATE NOCASE,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game    TEXT REFERENCES games ON DELETE CASCADE,
    meaning TEXT NOT NULL,
    -- Whether the mail that carried it came back.
    bounced INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX mail_tokens_by_game ON mail_tokens (game);
CREATE INDEX bounced_mail ON mail_tokens (player) WHERE bounced;

-- The last event and the last post that a player's mail has covered.
CREATE TABLE mail_marks (
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- -1 for a moderator's mail.
    seat   INTEGER NOT NULL,
    event  INTEGER NOT NULL,
    post   TEXT,
    PRIMARY KEY (game, player, seat)
) STRICT, WITHOUT ROWID;

-- Mail that someone asked for, while it counts against a quota.
CREATE TABLE mail_requests (
    quota TEXT NOT NULL,
    until INTEGER NOT NULL
) STRICT;
CREATE INDEX mail_requests_by_quota ON mail_requests (quota);
CREATE INDEX mail_requests_by_time ON mail_requests (until);

CREATE INDEX outbox_by_player ON outbox (player);
