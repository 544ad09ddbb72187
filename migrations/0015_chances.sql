-- Whether the game's pages, mail and API name each seat's chance of winning.
ALTER TABLE games ADD COLUMN chances INTEGER NOT NULL DEFAULT 1;
