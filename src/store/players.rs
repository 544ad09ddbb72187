//! Players, and the hashes of their keys.

use super::{Result, Time, Tx};
use crate::engine::Digest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct PlayerId(i64);

impl Tx {
    pub async fn key_holder(&mut self, key: Digest) -> Result<Option<PlayerId>> {
        sqlx::query_scalar("SELECT player FROM keys WHERE hash = ?")
            .bind(key)
            .fetch_optional(&mut *self.0)
            .await
    }

    pub async fn add_player(&mut self, now: Time) -> Result<PlayerId> {
        sqlx::query_scalar("INSERT INTO players (created_at) VALUES (?) RETURNING id")
            .bind(now)
            .fetch_one(&mut *self.0)
            .await
    }

    pub async fn add_key(&mut self, player: PlayerId, key: Digest, personal: bool) -> Result<()> {
        sqlx::query("INSERT INTO keys (hash, player, personal) VALUES (?, ?, ?)")
            .bind(key)
            .bind(player)
            .bind(personal)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    pub async fn revoke_personal_key(&mut self, player: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM keys WHERE player = ? AND personal")
            .bind(player)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    pub async fn revoke_key(&mut self, key: Digest) -> Result<()> {
        sqlx::query("DELETE FROM keys WHERE hash = ?")
            .bind(key)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// The name that the player gave last.
    pub async fn player_name(&mut self, player: PlayerId) -> Result<String> {
        sqlx::query_scalar("SELECT name FROM players WHERE id = ?")
            .bind(player)
            .fetch_one(&mut *self.0)
            .await
    }

    pub async fn player_zone(&mut self, player: PlayerId) -> Result<Option<String>> {
        sqlx::query_scalar("SELECT zone FROM players WHERE id = ?")
            .bind(player)
            .fetch_one(&mut *self.0)
            .await
    }

    pub async fn set_player_zone(&mut self, player: PlayerId, zone: Option<&str>) -> Result<()> {
        sqlx::query("UPDATE players SET zone = ? WHERE id = ?")
            .bind(zone)
            .bind(player)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    pub async fn name_player(&mut self, player: PlayerId, name: &str) -> Result<()> {
        sqlx::query("UPDATE players SET name = ? WHERE id = ?")
            .bind(name)
            .bind(player)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }
}
