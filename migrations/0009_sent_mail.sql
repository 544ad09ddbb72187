-- What recent mails about a game said, compressed, so that a reply's quotation can be found.
CREATE TABLE sent_mail (
    seq    INTEGER PRIMARY KEY,
    token  TEXT NOT NULL UNIQUE REFERENCES mail_tokens ON DELETE CASCADE,
    game   TEXT NOT NULL,
    player INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    text   BLOB NOT NULL
) STRICT;
CREATE INDEX sent_mail_by_reader ON sent_mail (game, player);
CREATE INDEX sent_mail_by_time ON sent_mail (at);
