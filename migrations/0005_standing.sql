-- Each seat's standing orders and plans. They are secret, and no part of the journal.
CREATE TABLE standing_orders (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    book TEXT NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
