//! Players, and the hashes of their keys.

use sqlx::FromRow;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::Digest;

/// A row of `keys`.
#[derive(Clone, Copy)]
pub struct HeldKey {
    pub hash: Digest,
    pub player: PlayerId,
}

/// What a request about a game needs first, read in one query.
#[derive(FromRow)]
pub struct Arrival {
    /// Who holds the request's key.
    pub player: Option<PlayerId>,
    pub zone: Option<String>,
    /// `None` if there is no such game.
    pub revision: Option<i64>,
}

impl Tx {
    pub async fn arrival(&mut self, game: &GameId, key: Option<Digest>) -> Result<Arrival> {
        self.one(
            "SELECT players.id AS player, zone, (SELECT revision FROM games WHERE id = ?) AS revision
             FROM (SELECT 1) LEFT JOIN players ON id = (SELECT player FROM keys WHERE hash = ?)",
            args![game, key],
        )
        .await
    }

    pub async fn key_holder(&mut self, key: Digest) -> Result<Option<PlayerId>> {
        self.optional_value("SELECT player FROM keys WHERE hash = ?", args![key])
            .await
    }

    pub async fn add_player(&mut self, now: Time) -> Result<PlayerId> {
        self.value(
            "INSERT INTO players (created_at) VALUES (?) RETURNING id",
            args![now],
        )
        .await
    }

    pub async fn add_key(&mut self, player: PlayerId, key: Digest, personal: bool) -> Result<()> {
        self.run(
            "INSERT INTO keys (hash, player, personal) VALUES (?, ?, ?)",
            args![key, player, personal],
        )
        .await
    }

    pub async fn revoke_personal_key(&mut self, player: PlayerId) -> Result<()> {
        self.run(
            "DELETE FROM keys WHERE player = ? AND personal",
            args![player],
        )
        .await
    }

    pub async fn revoke_key(&mut self, key: Digest) -> Result<()> {
        self.run("DELETE FROM keys WHERE hash = ?", args![key])
            .await
    }

    /// The name that the player gave last.
    pub async fn player_name(&mut self, player: PlayerId) -> Result<String> {
        self.value("SELECT name FROM players WHERE id = ?", args![player])
            .await
    }

    pub async fn player_zone(&mut self, player: PlayerId) -> Result<Option<String>> {
        self.value("SELECT zone FROM players WHERE id = ?", args![player])
            .await
    }

    pub async fn set_player_zone(&mut self, player: PlayerId, zone: Option<&str>) -> Result<()> {
        self.run(
            "UPDATE players SET zone = ? WHERE id = ?",
            args![zone, player],
        )
        .await
    }

    pub async fn name_player(&mut self, player: PlayerId, name: &str) -> Result<()> {
        self.run(
            "UPDATE players SET name = ? WHERE id = ?",
            args![name, player],
        )
        .await
    }
}
