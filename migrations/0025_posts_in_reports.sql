-- The post that a line of a table's report repeats. The line goes when the post is hidden or erased.
ALTER TABLE events ADD COLUMN post TEXT;
CREATE INDEX events_by_post ON events (post) WHERE post IS NOT NULL;
