//! What has been mailed: its tokens, its bounces, and how far each player has been told.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;

use super::{GameId, Parcel, PlayerId, Result, Time, Tx};
use crate::engine::{Digest, Seat};

/// A row of `mail_tokens`. What a token can mean is the office's business.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct TokenRecord<M> {
    pub hash: Digest,
    /// Where it was sent.
    pub address: String,
    pub player: PlayerId,
    pub game: Option<GameId>,
    #[sqlx(json)]
    pub meaning: M,
}

/// The last event and the last post that a player's mail has covered.
#[derive(Clone, Debug, Default, sqlx::FromRow)]
pub struct MailMark {
    pub event: i64,
    pub post: Option<String>,
}

/// Whose mail, about which game, and in which seat.
pub type Addressee = (GameId, PlayerId, Option<Seat>);

impl Tx {
    pub async fn put_token<M: Serialize + Sync>(&mut self, token: &TokenRecord<M>) -> Result<()> {
        sqlx::query(
            "INSERT INTO mail_tokens (hash, address, player, game, meaning)
             SELECT ?1, ?2, ?3, ?4, ?5 WHERE ?4 IS NULL OR ?4 IN (SELECT id FROM games)
             ON CONFLICT DO NOTHING",
        )
        .bind(token.hash)
        .bind(&token.address)
        .bind(token.player)
        .bind(&token.game)
        .bind(Json(&token.meaning))
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    pub async fn token<M>(&mut self, hash: Digest) -> Result<Option<TokenRecord<M>>>
    where
        M: DeserializeOwned + Send + Unpin + 'static,
    {
        sqlx::query_as("SELECT * FROM mail_tokens WHERE hash = ?")
            .bind(hash)
            .fetch_optional(&mut *self.0)
            .await
    }

    pub async fn remove_token(&mut self, hash: Digest) -> Result<()> {
        sqlx::query("DELETE FROM mail_tokens WHERE hash = ?")
            .bind(hash)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    pub async fn mark_bounced(&mut self, token: Digest) -> Result<()> {
        sqlx::query("UPDATE mail_tokens SET bounced = 1 WHERE hash = ?")
            .bind(token)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    pub async fn clear_bounces(&mut self, player: PlayerId) -> Result<()> {
        sqlx::query("UPDATE mail_tokens SET bounced = 0 WHERE player = ? AND bounced")
            .bind(player)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// The game's players from whose present address at least `fewest` mails have come back.
    pub async fn bouncing(&mut self, game: &GameId, fewest: u32) -> Result<Vec<PlayerId>> {
        sqlx::query_scalar(
            "SELECT player FROM mail_tokens JOIN mailboxes USING (player, address)
             WHERE bounced AND player IN (SELECT player FROM seats WHERE game = ?)
             GROUP BY player HAVING count(*) >= ?",
        )
        .bind(game)
        .bind(fewest)
        .fetch_all(&mut *self.0)
        .await
    }

    pub async fn mail_mark(&mut self, (game, player, seat): &Addressee) -> Result<MailMark> {
        sqlx::query_as(
            "SELECT * FROM mail_marks WHERE game = ? AND player = ? AND seat = coalesce(?, -1)",
        )
        .bind(game)
        .bind(player)
        .bind(seat)
        .fetch_optional(&mut *self.0)
        .await
        .map(Option::unwrap_or_default)
    }

    /// Does nothing if the game has been deleted.
    pub async fn put_mail_mark(
        &mut self,
        (game, player, seat): &Addressee,
        mark: &MailMark,
    ) -> Result<()> {
        sqlx::query(
            "INSERT OR REPLACE INTO mail_marks (game, player, seat, event, post)
             SELECT id, ?, coalesce(?, -1), ?, ? FROM games WHERE id = ?",
        )
        .bind(player)
        .bind(seat)
        .bind(mark.event)
        .bind(&mark.post)
        .bind(game)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// The mail that waits for a player, due or not, in the order that it was queued.
    pub async fn mail_waiting(&mut self, player: Option<PlayerId>) -> Result<Vec<Parcel>> {
        sqlx::query_as(
            "SELECT * FROM outbox WHERE player IS ? AND channel = 'mail' AND due_at IS NOT NULL
             ORDER BY seq",
        )
        .bind(player)
        .fetch_all(&mut *self.0)
        .await
    }

    /// Makes all that waits for a player due.
    pub async fn hasten_mail(&mut self, player: PlayerId, now: Time) -> Result<()> {
        sqlx::query(
            "UPDATE outbox SET due_at = ?2 WHERE player = ?1 AND channel = 'mail' AND due_at > ?2",
        )
        .bind(player)
        .bind(now)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }
}
