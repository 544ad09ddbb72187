-- Erasures whose bytes may still be in the log or the mail folder.
CREATE TABLE erasures (
    seq    INTEGER PRIMARY KEY AUTOINCREMENT,
    -- What to look for outside the tables, as JSON. NULL once that is done.
    traces TEXT
) STRICT;
