-- Mail that has been dealt with, so that a second delivery does nothing, and a loop is cut short.
CREATE TABLE received_mail (
    fingerprint TEXT PRIMARY KEY,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    gave_orders INTEGER NOT NULL,
    at          INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX received_mail_by_player ON received_mail (player, at);
