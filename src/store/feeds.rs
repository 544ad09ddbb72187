//! The addresses of private feeds, and the notices that feeds are made from.

use serde::de::DeserializeOwned;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::notices::NoticeRecord;
use super::tx::{Tx, args};
use crate::engine::Digest;

impl Tx {
    pub async fn feed_nonce(&mut self, player: PlayerId) -> Result<Option<String>> {
        self.optional_value("SELECT nonce FROM feeds WHERE player = ?", args![player])
            .await
    }

    pub async fn feed_owner(&mut self, code: Digest) -> Result<Option<PlayerId>> {
        self.optional_value("SELECT player FROM feeds WHERE hash = ?", args![code])
            .await
    }

    /// Does nothing if the player has a feed already.
    pub async fn add_feed(&mut self, player: PlayerId, nonce: &str, code: Digest) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO feeds (player, nonce, hash) VALUES (?, ?, ?)",
            args![player, nonce, code],
        )
        .await
    }

    pub async fn remove_feed(&mut self, player: PlayerId) -> Result<()> {
        self.run("DELETE FROM feeds WHERE player = ?", args![player])
            .await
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
        self.all(
            "SELECT * FROM notices WHERE game = ? AND player IS NULL ORDER BY seq DESC LIMIT ?",
            args![game, limit],
        )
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
        self.all(
            "SELECT * FROM notices WHERE player = ? ORDER BY seq DESC LIMIT ?",
            args![player, limit],
        )
        .await
    }
}
