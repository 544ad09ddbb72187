//! The addresses of private feeds, and the notices that feeds are made from.

use serde::de::DeserializeOwned;

use super::{GameId, NoticeRecord, PlayerId, Result, Tx};
use crate::engine::Digest;

impl Tx {
    pub async fn feed_nonce(&mut self, player: PlayerId) -> Result<Option<String>> {
        sqlx::query_scalar("SELECT nonce FROM feeds WHERE player = ?")
            .bind(player)
            .fetch_optional(&mut *self.0)
            .await
    }

    pub async fn feed_owner(&mut self, code: Digest) -> Result<Option<PlayerId>> {
        sqlx::query_scalar("SELECT player FROM feeds WHERE hash = ?")
            .bind(code)
            .fetch_optional(&mut *self.0)
            .await
    }

    /// Does nothing if the player has a feed already.
    pub async fn add_feed(&mut self, player: PlayerId, nonce: &str, code: Digest) -> Result<()> {
        sqlx::query("INSERT OR IGNORE INTO feeds (player, nonce, hash) VALUES (?, ?, ?)")
            .bind(player)
            .bind(nonce)
            .bind(code)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    pub async fn remove_feed(&mut self, player: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM feeds WHERE player = ?")
            .bind(player)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// A game's public notices, the newest first.
    pub async fn table_notices<N>(
        &mut self,
        game: &GameId,
        limit: u32,
    ) -> Result<Vec<NoticeRecord<N>>>
    where
        N: DeserializeOwned + Send + Unpin + 'static,
    {
        sqlx::query_as(
            "SELECT * FROM notices WHERE game = ? AND player IS NULL ORDER BY seq DESC LIMIT ?",
        )
        .bind(game)
        .bind(limit)
        .fetch_all(&mut *self.0)
        .await
    }

    /// A player's notices from every game, the newest first.
    pub async fn player_notices<N>(
        &mut self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<NoticeRecord<N>>>
    where
        N: DeserializeOwned + Send + Unpin + 'static,
    {
        sqlx::query_as("SELECT * FROM notices WHERE player = ? ORDER BY seq DESC LIMIT ?")
            .bind(player)
            .bind(limit)
            .fetch_all(&mut *self.0)
            .await
    }
}
