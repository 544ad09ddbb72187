-- Overwriting many files would hold the write lock for seconds. So a file outlives its message for a
-- moment, listed here, and is deleted in a short transaction of its own.
CREATE TABLE removed_files (
    message TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TRIGGER message_removed AFTER DELETE ON messages WHEN old.attachment IS NOT NULL BEGIN
    INSERT OR IGNORE INTO removed_files VALUES (old.id);
END;

-- SQLite's way to drop a foreign key without copying the table: sqlite.org/lang_altertable.html, part 7.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, ' REFERENCES messages (id) ON DELETE CASCADE', '')
WHERE type = 'table' AND name = 'attachments';
PRAGMA writable_schema = RESET;
