//! Players' mail addresses, and the quotas on mail that anyone can ask for.

use serde::{Deserialize, Serialize};

use super::{PlayerId, Result, Time, Tx};
use crate::engine::Digest;

/// When a player wants to hear of their games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
pub enum Preference {
    #[default]
    AtOnce,
    Digest,
    Off,
}

/// A row of `mailboxes`.
#[derive(Clone, sqlx::FromRow)]
pub struct Mailbox {
    pub player: PlayerId,
    pub address: String,
    pub confirmed: bool,
    pub preference: Preference,
    pub nonce: String,
}

impl Tx {
    pub async fn mailbox(&mut self, player: PlayerId) -> Result<Option<Mailbox>> {
        sqlx::query_as("SELECT * FROM mailboxes WHERE player = ?")
            .bind(player)
            .fetch_optional(&mut *self.0)
            .await
    }

    /// The newest players first.
    pub async fn mailboxes_at(
        &mut self,
        address: &str,
        confirmed: bool,
        limit: u32,
    ) -> Result<Vec<Mailbox>> {
        sqlx::query_as(
            "SELECT * FROM mailboxes WHERE address = ? AND confirmed = ?
             ORDER BY player DESC LIMIT ?",
        )
        .bind(address)
        .bind(confirmed)
        .bind(limit)
        .fetch_all(&mut *self.0)
        .await
    }

    pub async fn put_mailbox(&mut self, mailbox: &Mailbox) -> Result<()> {
        sqlx::query(
            "INSERT OR REPLACE INTO mailboxes (player, address, confirmed, preference, nonce)
             VALUES (?, ?, ?, ?, ?)",
        )
        .bind(mailbox.player)
        .bind(&mailbox.address)
        .bind(mailbox.confirmed)
        .bind(mailbox.preference)
        .bind(&mailbox.nonce)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// Forgets a player's address, and the mail that was waiting for it or had failed.
    pub async fn remove_mailbox(&mut self, player: PlayerId) -> Result<()> {
        sqlx::query(
            "DELETE FROM mailboxes WHERE player = ?1;
             DELETE FROM outbox WHERE channel = 'mail' AND player = ?1",
        )
        .bind(player)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// Whether the address has had a confirmation, and has not answered it.
    pub async fn is_unanswered(&mut self, address: &str) -> Result<bool> {
        sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM unanswered_addresses WHERE address = ?)")
            .bind(address)
            .fetch_one(&mut *self.0)
            .await
    }

    pub async fn set_unanswered(&mut self, address: &str, unanswered: bool) -> Result<()> {
        let query = if unanswered {
            sqlx::query("INSERT OR IGNORE INTO unanswered_addresses (address) VALUES (?)")
        } else {
            sqlx::query("DELETE FROM unanswered_addresses WHERE address = ?")
        };
        query.bind(address).execute(&mut *self.0).await.map(drop)
    }

    /// Counts a request until `until`, unless `most` are counted already. Says whether it did.
    pub async fn count_request(
        &mut self,
        quota: Digest,
        most: u32,
        (now, until): (Time, Time),
    ) -> Result<bool> {
        sqlx::query("DELETE FROM mail_requests WHERE until <= ?")
            .bind(now)
            .execute(&mut *self.0)
            .await?;
        sqlx::query(
            "INSERT INTO mail_requests (quota, until)
             SELECT ?1, ?2 WHERE (SELECT count(*) FROM mail_requests WHERE quota = ?1) < ?3",
        )
        .bind(quota)
        .bind(until)
        .bind(most)
        .execute(&mut *self.0)
        .await
        .map(|done| done.rows_affected() > 0)
    }
}
