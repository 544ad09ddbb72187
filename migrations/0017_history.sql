-- What a seat had as its player last gave an order, as JSON.
ALTER TABLE seats ADD COLUMN holdings TEXT NOT NULL DEFAULT 'null';

-- The game just before the entry with which a report begins, so that history replays only that report.
-- A row is added when history first passes it.
CREATE TABLE checkpoints (
    game     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    report   INTEGER NOT NULL,
    entries  INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (game, report)
) STRICT;
