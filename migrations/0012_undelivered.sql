-- What a moderator is shown of a forum's post, such as "Report 3".
ALTER TABLE outbox ADD COLUMN subject TEXT;
-- The forum has the post, and holds it for its staff to approve.
ALTER TABLE outbox ADD COLUMN enqueued INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET subject = (
    SELECT CASE notice ->> 'kind'
        WHEN 'report' THEN 'Report ' || (notice ->> 'number')
        WHEN 'turn' THEN 'Whose turn it is'
        ELSE 'The result'
    END
    FROM notices
    WHERE notices.game = outbox.game AND notices.player IS NULL AND notices.id = outbox.contents ->> 'notice'
) WHERE channel = 'forum';

-- An address that takes the place of the confirmed one once it is confirmed too.
ALTER TABLE mailboxes ADD COLUMN next_address TEXT COLLATE NOCASE;
CREATE INDEX mailboxes_by_next_address ON mailboxes (next_address) WHERE next_address IS NOT NULL;
