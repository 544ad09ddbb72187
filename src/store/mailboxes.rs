//! Players' mail addresses, and the quotas on mail that anyone can ask for.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::types::Json;

use super::error::Result;
use super::ids::PlayerId;
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::Digest;

/// When a player wants to hear of their games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    #[default]
    AtOnce,
    Digest,
    Off,
}

/// A row of `mailboxes`.
#[derive(Clone, FromRow)]
pub struct Mailbox {
    pub player: PlayerId,
    pub address: String,
    pub confirmed: bool,
    pub preference: Preference,
    pub nonce: String,
    /// Takes the place of a confirmed address once it is confirmed too.
    pub next_address: Option<String>,
}

#[derive(FromRow)]
pub struct Subscriber {
    pub player: PlayerId,
    pub zone: Option<String>,
    /// `None` if they get no mail.
    pub mail: Option<Preference>,
    pub push: bool,
}

/// How many mails to an address have come back, by whose doing.
#[derive(Clone, Copy, FromRow)]
pub struct Bounces {
    pub theirs: u32,
    pub ours: u32,
}

impl Mailbox {
    /// The address that has yet to be confirmed.
    pub fn unconfirmed(&self) -> Option<&str> {
        let own = (!self.confirmed).then_some(self.address.as_str());
        own.or(self.next_address.as_deref())
    }

    pub fn awaits(&self, address: &str) -> bool {
        self.unconfirmed()
            .is_some_and(|it| it.eq_ignore_ascii_case(address))
    }

    pub fn has_confirmed(&self, address: &str) -> bool {
        self.confirmed && self.address.eq_ignore_ascii_case(address)
    }
}

impl Tx {
    /// Those of these players who want mail or push.
    pub async fn subscribers(&mut self, players: &[PlayerId]) -> Result<Vec<Subscriber>> {
        self.all(
            "SELECT id AS player, zone,
                (SELECT preference FROM mailboxes WHERE player = id AND confirmed AND preference <> 'off') AS mail,
                EXISTS (SELECT 1 FROM push_subscriptions WHERE player = id) AS push
             FROM players WHERE id IN (SELECT value FROM json_each(?)) AND (mail IS NOT NULL OR push)",
            args![Json(players)],
        )
        .await
    }

    pub async fn mailbox(&mut self, player: PlayerId) -> Result<Option<Mailbox>> {
        self.optional("SELECT * FROM mailboxes WHERE player = ?", args![player])
            .await
    }

    /// The newest players first.
    pub async fn mailboxes_at(
        &mut self,
        address: &str,
        confirmed: bool,
        limit: u32,
    ) -> Result<Vec<Mailbox>> {
        self.all(
            "SELECT * FROM mailboxes WHERE address = ? AND confirmed = ?
             ORDER BY player DESC LIMIT +?",
            args![address, confirmed, limit],
        )
        .await
    }

    /// Those in which the address has yet to be confirmed, the newest players first.
    pub async fn mailboxes_awaiting(&mut self, address: &str, limit: u32) -> Result<Vec<Mailbox>> {
        self.all(
            "SELECT * FROM mailboxes WHERE (address = ?1 AND NOT confirmed) OR next_address = ?1
             ORDER BY player DESC LIMIT +?2",
            args![address, limit],
        )
        .await
    }

    pub async fn forget_next_address(&mut self, address: &str) -> Result<()> {
        self.run(
            "UPDATE mailboxes SET next_address = NULL WHERE next_address = ?",
            args![address],
        )
        .await
    }

    pub async fn put_mailbox(&mut self, mailbox: &Mailbox) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO mailboxes (player, address, confirmed, preference, nonce, next_address)
             VALUES (?, ?, ?, ?, ?, ?)",
            args![
                mailbox.player,
                mailbox.address,
                mailbox.confirmed,
                mailbox.preference,
                mailbox.nonce,
                mailbox.next_address
            ],
        ).await
    }

    /// Forgets a player's address, and the mail that was waiting for it or had failed.
    pub async fn remove_mailbox(&mut self, player: PlayerId) -> Result<()> {
        self.run("DELETE FROM mailboxes WHERE player = ?", args![player])
            .await?;
        self.run(
            "DELETE FROM outbox WHERE channel = 'mail' AND player = ?",
            args![player],
        )
        .await
    }

    /// `bounced` is 1 for a mail that came back for its recipient's sake, and 2 for its sender's.
    pub async fn mark_bounced(&mut self, token: Digest, is_ours: bool) -> Result<()> {
        self.run(
            "UPDATE mail_tokens SET bounced = 1 + ? WHERE hash = ?",
            args![is_ours, token],
        )
        .await
    }

    pub async fn bounces(&mut self, player: PlayerId, address: &str) -> Result<Bounces> {
        self.one(
            "SELECT count(*) FILTER (WHERE bounced = 1) AS theirs, count(*) FILTER (WHERE bounced = 2) AS ours
             FROM mail_tokens WHERE player = ? AND bounced AND address = ?",
            args![player, address],
        ).await
    }

    pub async fn clear_bounces(&mut self, player: PlayerId, address: &str) -> Result<()> {
        self.run(
            "UPDATE mail_tokens SET bounced = 0 WHERE player = ? AND bounced AND address = ?",
            args![player, address],
        )
        .await
    }

    /// Whether the address has had a confirmation, and has not answered it.
    pub async fn is_unanswered(&mut self, address: &str) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM unanswered_addresses WHERE address = ?)",
            args![address],
        )
        .await
    }

    pub async fn set_unanswered(&mut self, address: &str, unanswered: bool) -> Result<()> {
        let sql = if unanswered {
            "INSERT OR IGNORE INTO unanswered_addresses (address) VALUES (?)"
        } else {
            "DELETE FROM unanswered_addresses WHERE address = ?"
        };
        self.run(sql, args![address]).await
    }

    /// Counts a request until `until`, unless `most` are counted already. Says whether it did.
    pub async fn count_request(
        &mut self,
        quota: Digest,
        most: u32,
        (now, until): (Time, Time),
    ) -> Result<bool> {
        self.run("DELETE FROM mail_requests WHERE until <= ?", args![now])
            .await?;
        self.change(
            "INSERT INTO mail_requests (quota, until)
             SELECT ?1, ?2 WHERE (SELECT count(*) FROM mail_requests WHERE quota = ?1) < ?3",
            args![quota, until, most],
        )
        .await
    }

    /// When the oldest request stops counting.
    pub async fn first_lapse(&mut self, quota: Digest) -> Result<Option<Time>> {
        self.optional_value(
            "SELECT until FROM mail_requests WHERE quota = ? ORDER BY until LIMIT 1",
            args![quota],
        )
        .await
    }
}
