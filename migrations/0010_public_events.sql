-- A report is counted, and its earlier pages are skipped, without reading their events.
CREATE INDEX public_events_by_report ON events (game, report) WHERE audience = 0;
