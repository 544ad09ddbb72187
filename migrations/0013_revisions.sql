-- A write names the revision that it was decided on, and a cached game is good while its revision stands.
ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- A commit raises the revision itself. These raise it when anything else changes the row of a game,
-- or removes a seat or a moderator.
CREATE TRIGGER game_changed AFTER UPDATE ON games WHEN new.revision = old.revision BEGIN
    UPDATE games SET revision = revision + 1 WHERE id = new.id;
END;

CREATE TRIGGER seat_removed AFTER DELETE ON seats BEGIN
    UPDATE games SET revision = revision + 1 WHERE id = old.game;
END;

CREATE TRIGGER moderator_removed AFTER DELETE ON moderators BEGIN
    UPDATE games SET revision = revision + 1 WHERE id = old.game;
END;
