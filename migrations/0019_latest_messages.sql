-- So that the messages of many games are added by one statement.
CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    INSERT OR REPLACE INTO conversations (game, audience, latest) VALUES (new.game, new.audience, new.seq);
END;

-- Most offers have no writer.
DROP INDEX messages_by_player;
CREATE INDEX messages_by_player ON messages (player) WHERE player IS NOT NULL;
