-- With the audience in the index, events are counted and skipped without reading them.
DROP INDEX events_by_report;
CREATE INDEX events_by_report ON events (game, report, seq, audience);
