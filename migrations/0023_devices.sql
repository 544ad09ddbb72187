-- A browser that takes Web Push. It goes with the key that the browser was signed in with.
CREATE TABLE push_subscriptions (
    endpoint TEXT PRIMARY KEY,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    key      TEXT NOT NULL REFERENCES keys ON DELETE CASCADE,
    p256dh   TEXT NOT NULL,
    auth     TEXT NOT NULL,
    -- Where the browser reached this server.
    site     TEXT NOT NULL
) STRICT;
CREATE INDEX push_subscriptions_by_player ON push_subscriptions (player);
CREATE INDEX push_subscriptions_by_key ON push_subscriptions (key);

-- A calendar has a code of its own, since the feed's would let a calendar's host read letters.
CREATE TABLE calendars (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    nonce  TEXT NOT NULL,
    hash   TEXT NOT NULL UNIQUE
) STRICT;
