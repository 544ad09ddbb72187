//! Each game's forum, and its queue within the outbox.

use super::{GameId, Parcel, Result, Time, Tx};

/// A row of `forums`. It holds credentials, so it has no `Debug`.
#[derive(sqlx::FromRow)]
pub struct ForumRecord {
    pub forum: String,
    pub label: String,
    pub site: String,
    pub stopped: bool,
}

impl Tx {
    pub async fn forum(&mut self, game: &GameId) -> Result<Option<ForumRecord>> {
        sqlx::query_as("SELECT * FROM forums WHERE game = ?")
            .bind(game)
            .fetch_optional(&mut *self.0)
            .await
    }

    pub async fn add_forum(&mut self, game: &GameId, record: &ForumRecord) -> Result<()> {
        sqlx::query("INSERT INTO forums (game, forum, label, site, stopped) VALUES (?, ?, ?, ?, ?)")
            .bind(game)
            .bind(&record.forum)
            .bind(&record.label)
            .bind(&record.site)
            .bind(record.stopped)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// With whatever was waiting for it, and its failures.
    pub async fn remove_forum(&mut self, game: &GameId) -> Result<()> {
        sqlx::query(
            "DELETE FROM forums WHERE game = ?1;
             DELETE FROM outbox WHERE game = ?1 AND channel = 'forum'",
        )
        .bind(game)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// Stops the forum that a parcel was for. If the parcel is gone, so is that forum.
    pub async fn stop_forum(&mut self, seq: i64) -> Result<()> {
        sqlx::query(
            "UPDATE forums SET stopped = 1 WHERE game = (SELECT game FROM outbox WHERE seq = ?1);
             DELETE FROM outbox WHERE channel = 'forum' AND seq > ?1
                 AND game = (SELECT game FROM outbox WHERE seq = ?1)",
        )
        .bind(seq)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// The games whose first parcel is due.
    pub async fn forums_due(&mut self, now: Time) -> Result<Vec<GameId>> {
        sqlx::query_scalar(
            "SELECT game FROM outbox WHERE due_at <= ? AND seq IN (
                 SELECT min(seq) FROM outbox WHERE channel = 'forum' AND due_at IS NOT NULL GROUP BY game)",
        )
        .bind(now)
        .fetch_all(&mut *self.0)
        .await
    }

    /// The head of a game's queue, whether it is due or not.
    pub async fn first_forum_parcel(&mut self, game: &GameId) -> Result<Option<Parcel>> {
        sqlx::query_as(
            "SELECT * FROM outbox WHERE game = ? AND channel = 'forum' AND due_at IS NOT NULL
             ORDER BY seq LIMIT 1",
        )
        .bind(game)
        .fetch_optional(&mut *self.0)
        .await
    }

    /// Changes what a parcel holds. It keeps its place, and its failures are forgotten.
    pub async fn repack_parcel(&mut self, seq: i64, contents: &str) -> Result<()> {
        sqlx::query("UPDATE outbox SET contents = ?, attempts = 0, cause = NULL WHERE seq = ?")
            .bind(contents)
            .bind(seq)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }
}
