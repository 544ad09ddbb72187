//! Each game's forum, and its queue within the outbox.

use sqlx::FromRow;
use sqlx::types::Json;

use super::error::Result;
use super::ids::GameId;
use super::outbox::OutboxItem;
use super::time::Time;
use super::tx::{Tx, args};

/// A row of `forums`. It holds credentials, so it has no `Debug`.
#[derive(Clone, FromRow)]
pub struct ForumRecord {
    pub forum: String,
    pub label: String,
    pub site: String,
    pub stopped: bool,
}

/// A row of `outbox` that is for a forum.
#[derive(FromRow)]
pub struct ForumItem {
    pub seq: i64,
    pub subject: Option<String>,
    pub contents: String,
    /// `None` once it has been set aside.
    pub due_at: Option<Time>,
    pub enqueued: bool,
    pub cause: Option<String>,
}

impl Tx {
    /// Those of these games that have a forum.
    pub async fn games_with_forums(&mut self, games: &[&GameId]) -> Result<Vec<GameId>> {
        self.values(
            "SELECT game FROM forums WHERE game IN (SELECT value FROM json_each(?))",
            args![Json(games)],
        )
        .await
    }

    pub async fn forum(&mut self, game: &GameId) -> Result<Option<ForumRecord>> {
        self.optional("SELECT * FROM forums WHERE game = ?", args![game])
            .await
    }

    pub async fn put_forum(&mut self, game: &GameId, record: &ForumRecord) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO forums (game, forum, label, site, stopped) VALUES (?, ?, ?, ?, ?)",
            args![
                game,
                record.forum,
                record.label,
                record.site,
                record.stopped
            ],
        ).await
    }

    /// With whatever was waiting for it, and its failures.
    pub async fn remove_forum(&mut self, game: &GameId) -> Result<()> {
        self.run("DELETE FROM forums WHERE game = ?", args![game])
            .await?;
        self.run(
            "DELETE FROM outbox WHERE game = ? AND channel = 'forum'",
            args![game],
        )
        .await
    }

    /// Stops the forum that an outbox item was for. If the outbox item is gone, so is that forum.
    pub async fn stop_forum(&mut self, seq: i64) -> Result<()> {
        self.run(
            "UPDATE forums SET stopped = 1 WHERE game = (SELECT game FROM outbox WHERE seq = ?)",
            args![seq],
        )
        .await
    }

    pub async fn add_forum_item(
        &mut self,
        game: &GameId,
        subject: &str,
        contents: &str,
        now: Time,
    ) -> Result<()> {
        self.run(
            "INSERT INTO outbox (channel, game, subject, contents, due_at) VALUES ('forum', ?, ?, ?, ?)",
            args![game, subject, contents, now],
        ).await
    }

    /// One that waits to be tried again stays, so that the wait is kept.
    pub async fn remove_forum_items(&mut self, game: &GameId, subject: &str) -> Result<()> {
        self.run(
            "DELETE FROM outbox WHERE game = ? AND channel = 'forum' AND subject = ?
                 AND (cause IS NULL OR due_at IS NULL)",
            args![game, subject],
        )
        .await
    }

    pub async fn forum_items(&mut self, game: &GameId) -> Result<Vec<ForumItem>> {
        self.all(
            "SELECT * FROM outbox WHERE game = ? AND channel = 'forum' ORDER BY seq",
            args![game],
        )
        .await
    }

    /// Makes a game's queue due, and forgets why it was waiting.
    pub async fn restart_forum_items(&mut self, game: &GameId, now: Time) -> Result<()> {
        self.run(
            "UPDATE outbox SET due_at = ?, attempts = min(attempts, 1), cause = NULL
             WHERE game = ? AND channel = 'forum' AND due_at IS NOT NULL",
            args![now, game],
        )
        .await
    }

    /// Adds an outbox item like another but for its contents, and gives its number.
    pub async fn copy_forum_item(&mut self, seq: i64, contents: &str) -> Result<Option<i64>> {
        self.optional_value(
            "INSERT INTO outbox (channel, game, subject, contents)
             SELECT channel, game, subject, ? FROM outbox WHERE seq = ? RETURNING seq",
            args![contents, seq],
        )
        .await
    }

    pub async fn set_outbox_item_aside(
        &mut self,
        seq: i64,
        enqueued: bool,
        cause: &str,
    ) -> Result<()> {
        self.run(
            "UPDATE outbox SET attempts = attempts + 1, due_at = NULL, enqueued = ?, cause = ? WHERE seq = ?",
            args![enqueued, cause, seq],
        ).await
    }

    pub async fn retry_outbox_item(&mut self, seq: i64, now: Time) -> Result<()> {
        self.run(
            "UPDATE outbox SET due_at = ?, enqueued = 0 WHERE seq = ?",
            args![now, seq],
        )
        .await
    }

    /// The games whose first outbox item is due.
    pub async fn forums_due(&mut self, now: Time) -> Result<Vec<GameId>> {
        self.values(
            "SELECT game FROM outbox JOIN forums USING (game) WHERE due_at <= ? AND NOT stopped AND seq IN (
                 SELECT min(seq) FROM outbox WHERE channel = 'forum' AND due_at IS NOT NULL GROUP BY game)",
            args![now],
        ).await
    }

    /// The head of a game's queue, whether it is due or not.
    pub async fn first_forum_item(&mut self, game: &GameId) -> Result<Option<OutboxItem>> {
        self.optional(
            "SELECT * FROM outbox WHERE game = ? AND channel = 'forum' AND due_at IS NOT NULL
             ORDER BY seq LIMIT 1",
            args![game],
        )
        .await
    }

    pub async fn replace_contents(&mut self, seq: i64, contents: &str) -> Result<()> {
        self.run(
            "UPDATE outbox SET contents = ? WHERE seq = ?",
            args![contents, seq],
        )
        .await
    }

    /// Changes what an outbox item holds. It keeps its place, and its failures are forgotten.
    pub async fn repack_outbox_item(&mut self, seq: i64, contents: &str) -> Result<()> {
        self.run(
            "UPDATE outbox SET contents = ?, attempts = 0, cause = NULL WHERE seq = ?",
            args![contents, seq],
        )
        .await
    }
}
