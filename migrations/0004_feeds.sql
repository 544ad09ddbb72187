-- The address of a player's private feed. It signs nobody in.
CREATE TABLE feeds (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    -- The code in the address is this, signed by the server.
    nonce  TEXT NOT NULL,
    hash   TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE forums (
    game    TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- Holds credentials, which have to be sent as they are.
    forum   TEXT NOT NULL,
    -- What may be said of it in public, such as "a Discord channel".
    label   TEXT NOT NULL,
    -- Where the moderator reached this server, for links if it has no public URL.
    site    TEXT NOT NULL,
    -- The forum has said that the credentials will never work again.
    stopped INTEGER NOT NULL
) STRICT;
