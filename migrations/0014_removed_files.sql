-- Overwriting many files would hold the write lock for seconds. So a file outlives its message for a
-- moment, listed here, and is deleted in a short transaction of its own.
CREATE TABLE removed_files (
    message TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TRIGGER message_removed AFTER DELETE ON messages WHEN old.attachment IS NOT NULL BEGIN
    INSERT OR IGNORE INTO removed_files VALUES (old.id);
END;

-- The foreign key must go, or it would delete the file with its message. ALTER TABLE cannot drop one,
-- and rebuilding the table would copy every file: with the log, that needs three times their size in
-- free space, on a server that keeps only a small reserve. So this is the procedure that SQLite
-- documents for a change that leaves the rows as they are (sqlite.org/lang_altertable.html). The
-- statements above have raised the schema's version, so other connections read the schema again.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, ' REFERENCES messages (id) ON DELETE CASCADE', '')
WHERE type = 'table' AND name = 'attachments';
PRAGMA writable_schema = RESET;
