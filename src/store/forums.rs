//! Each game's forum, and its queue within the outbox.

use rusqlite::params;

use super::rows::record;
use super::{GameId, Parcel, Result, Time, Tx};

/// A row of `forums`. It holds credentials, so it has no `Debug`.
pub struct ForumRecord {
    pub forum: String,
    pub label: String,
    pub site: String,
    pub stopped: bool,
}

/// A row of `outbox` that is for a forum.
pub struct ForumParcel {
    pub seq: i64,
    pub subject: Option<String>,
    pub contents: String,
    /// `None` once it has been set aside.
    pub due_at: Option<Time>,
    pub enqueued: bool,
    pub cause: Option<String>,
}

record! { ForumRecord { forum, label, site, stopped } }
record! { ForumParcel { seq, subject, contents, due_at, enqueued, cause } }

impl Tx {
    pub fn forum(&mut self, game: &GameId) -> Result<Option<ForumRecord>> {
        self.optional("SELECT * FROM forums WHERE game = ?", params![game])
    }

    pub fn put_forum(&mut self, game: &GameId, record: &ForumRecord) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO forums (game, forum, label, site, stopped) VALUES (?, ?, ?, ?, ?)",
            params![
                game,
                record.forum,
                record.label,
                record.site,
                record.stopped
            ],
        )
    }

    /// With whatever was waiting for it, and its failures.
    pub fn remove_forum(&mut self, game: &GameId) -> Result<()> {
        self.run("DELETE FROM forums WHERE game = ?", params![game])?;
        self.run(
            "DELETE FROM outbox WHERE game = ? AND channel = 'forum'",
            params![game],
        )
    }

    /// Stops the forum that a parcel was for. If the parcel is gone, so is that forum.
    pub fn stop_forum(&mut self, seq: i64) -> Result<()> {
        self.run(
            "UPDATE forums SET stopped = 1 WHERE game = (SELECT game FROM outbox WHERE seq = ?)",
            params![seq],
        )
    }

    pub fn add_forum_parcel(
        &mut self,
        game: &GameId,
        subject: &str,
        contents: &str,
        now: Time,
    ) -> Result<()> {
        self.run(
            "INSERT INTO outbox (channel, game, subject, contents, due_at) VALUES ('forum', ?, ?, ?, ?)",
            params![game, subject, contents, now],
        )
    }

    /// One that waits to be tried again stays, so that the wait is kept.
    pub fn remove_forum_parcels(&mut self, game: &GameId, subject: &str) -> Result<()> {
        self.run(
            "DELETE FROM outbox WHERE game = ? AND channel = 'forum' AND subject = ?
                 AND (cause IS NULL OR due_at IS NULL)",
            params![game, subject],
        )
    }

    pub fn forum_parcels(&mut self, game: &GameId) -> Result<Vec<ForumParcel>> {
        self.all(
            "SELECT * FROM outbox WHERE game = ? AND channel = 'forum' ORDER BY seq",
            params![game],
        )
    }

    /// Makes a game's queue due, and forgets why it was waiting.
    pub fn restart_forum_parcels(&mut self, game: &GameId, now: Time) -> Result<()> {
        self.run(
            "UPDATE outbox SET due_at = ?, attempts = min(attempts, 1), cause = NULL
             WHERE game = ? AND channel = 'forum' AND due_at IS NOT NULL",
            params![now, game],
        )
    }

    /// Adds a parcel like another but for its contents, and gives its number.
    pub fn copy_forum_parcel(&mut self, seq: i64, contents: &str) -> Result<Option<i64>> {
        self.optional(
            "INSERT INTO outbox (channel, game, subject, contents)
             SELECT channel, game, subject, ? FROM outbox WHERE seq = ? RETURNING seq",
            params![contents, seq],
        )
    }

    pub fn set_parcel_aside(&mut self, seq: i64, enqueued: bool, cause: &str) -> Result<()> {
        self.run(
            "UPDATE outbox SET attempts = attempts + 1, due_at = NULL, enqueued = ?, cause = ? WHERE seq = ?",
            params![enqueued, cause, seq],
        )
    }

    pub fn retry_parcel(&mut self, seq: i64, now: Time) -> Result<()> {
        self.run(
            "UPDATE outbox SET due_at = ?, enqueued = 0 WHERE seq = ?",
            params![now, seq],
        )
    }

    /// The games whose first parcel is due.
    pub fn forums_due(&mut self, now: Time) -> Result<Vec<GameId>> {
        self.all(
            "SELECT game FROM outbox JOIN forums USING (game) WHERE due_at <= ? AND NOT stopped AND seq IN (
                 SELECT min(seq) FROM outbox WHERE channel = 'forum' AND due_at IS NOT NULL GROUP BY game)",
            params![now],
        )
    }

    /// The head of a game's queue, whether it is due or not.
    pub fn first_forum_parcel(&mut self, game: &GameId) -> Result<Option<Parcel>> {
        self.optional(
            "SELECT * FROM outbox WHERE game = ? AND channel = 'forum' AND due_at IS NOT NULL
             ORDER BY seq LIMIT 1",
            params![game],
        )
    }

    pub fn replace_contents(&mut self, seq: i64, contents: &str) -> Result<()> {
        self.run(
            "UPDATE outbox SET contents = ? WHERE seq = ?",
            params![contents, seq],
        )
    }

    /// Changes what a parcel holds. It keeps its place, and its failures are forgotten.
    pub fn repack_parcel(&mut self, seq: i64, contents: &str) -> Result<()> {
        self.run(
            "UPDATE outbox SET contents = ?, attempts = 0, cause = NULL WHERE seq = ?",
            params![contents, seq],
        )
    }
}
