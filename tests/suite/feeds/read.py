"""Prints, as JSON, what feedparser makes of the feed on standard input."""

import json
import sys

import feedparser

# Left as it came, so that the test sees what a less careful reader would.
parsed = feedparser.parse(
    sys.stdin.buffer.read(),
    response_headers={"content-type": sys.argv[1]},
    sanitize_html=False,
    resolve_relative_uris=False,
)
entries = [
    {"id": entry.id, "link": entry.link, "html": entry.summary, "dated": bool(entry.published_parsed)}
    for entry in parsed.entries
]
error = repr(parsed.bozo_exception) if parsed.bozo else None
json.dump({"error": error, "version": parsed.version, "title": parsed.feed.get("title"), "entries": entries}, sys.stdout)
