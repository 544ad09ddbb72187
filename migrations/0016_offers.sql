-- An offer in its parties' conversation, or the offer that a note answers, as JSON. Unless a person
-- wrote a note with it, the row has no player, and so is never unread.
ALTER TABLE messages ADD COLUMN offer TEXT;
CREATE INDEX open_offers ON messages (game) WHERE offer ->> 'fate' = 'open';
