//! Sent mail: its tokens, its text, and the last event that each player was mailed.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::FromRow;
use sqlx::types::Json;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::outbox::OutboxItem;
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::{Digest, Seat};

/// A row of `mail_tokens`. What a token can mean is the service's business.
#[derive(Clone, Debug, FromRow)]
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
#[derive(Clone, Debug, Default, FromRow)]
pub struct MailMark {
    pub event: i64,
    pub post: Option<String>,
}

/// Whose mail, about which game, and in which seat.
pub type Addressee = (GameId, PlayerId, Option<Seat>);

impl Tx {
    pub async fn put_token<M: Serialize + Sync>(&mut self, token: &TokenRecord<M>) -> Result<()> {
        self.run(
            "INSERT INTO mail_tokens (hash, address, player, game, meaning)
             SELECT ?1, ?2, ?3, ?4, ?5 WHERE ?4 IS NULL OR ?4 IN (SELECT id FROM games)
             ON CONFLICT DO NOTHING",
            args![
                token.hash,
                token.address,
                token.player,
                token.game,
                Json(&token.meaning)
            ],
        )
        .await
    }

    pub async fn token<M>(&mut self, hash: Digest) -> Result<Option<TokenRecord<M>>>
    where
        M: DeserializeOwned + Send + Unpin + 'static,
    {
        self.optional("SELECT * FROM mail_tokens WHERE hash = ?", args![hash])
            .await
    }

    pub async fn remove_token(&mut self, hash: Digest) -> Result<()> {
        self.run("DELETE FROM mail_tokens WHERE hash = ?", args![hash])
            .await
    }

    /// Does nothing if the token has gone. Keeps the `most` latest of its player's mails about its game.
    pub async fn put_sent_mail(
        &mut self,
        token: Digest,
        text: &[u8],
        now: Time,
        most: u32,
    ) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO sent_mail (token, game, player, at, text)
             SELECT hash, game, player, ?, ? FROM mail_tokens WHERE hash = ? AND game IS NOT NULL",
            args![now, text, token],
        )
        .await?;
        self.run(
            "DELETE FROM sent_mail WHERE seq IN (
                 SELECT sent_mail.seq FROM mail_tokens JOIN sent_mail USING (game, player)
                 WHERE hash = ? ORDER BY sent_mail.seq DESC LIMIT -1 OFFSET ?)",
            args![token, most],
        )
        .await
    }

    pub async fn sent_mail(&mut self, token: Digest) -> Result<Option<Vec<u8>>> {
        self.optional_value("SELECT text FROM sent_mail WHERE token = ?", args![token])
            .await
    }

    pub async fn expire_sent_mail(&mut self, before: Time) -> Result<()> {
        self.run("DELETE FROM sent_mail WHERE at < ?", args![before])
            .await
    }

    pub async fn forget_sent_mail(&mut self, game: &GameId) -> Result<()> {
        self.run("DELETE FROM sent_mail WHERE game = ?", args![game])
            .await
    }

    pub async fn mail_mark(&mut self, (game, player, seat): &Addressee) -> Result<MailMark> {
        self.optional(
            "SELECT * FROM mail_marks WHERE game = ? AND player = ? AND seat = coalesce(?, -1)",
            args![game, player, seat],
        )
        .await
        .map(Option::unwrap_or_default)
    }

    /// Does nothing if the game has been deleted.
    pub async fn put_mail_mark(
        &mut self,
        (game, player, seat): &Addressee,
        mark: &MailMark,
    ) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO mail_marks (game, player, seat, event, post)
             SELECT id, ?, coalesce(?, -1), ?, ? FROM games WHERE id = ?",
            args![player, seat, mark.event, mark.post, game],
        )
        .await
    }

    /// The mail that waits for a player, due or not, in the order that it was queued.
    pub async fn mail_waiting(&mut self, player: Option<PlayerId>) -> Result<Vec<OutboxItem>> {
        self.all(
            "SELECT * FROM outbox WHERE player IS ? AND channel = 'mail' AND due_at IS NOT NULL
             ORDER BY seq",
            args![player],
        )
        .await
    }

    /// Makes all that waits for a player due.
    pub async fn hasten_mail(&mut self, player: PlayerId, now: Time) -> Result<()> {
        self.run(
            "UPDATE outbox SET due_at = ?2 WHERE player = ?1 AND channel = 'mail' AND due_at > ?2",
            args![player, now],
        )
        .await
    }
}
