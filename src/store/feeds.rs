//! The addresses of private feeds, and the notices that feeds are made from.

use serde::de::DeserializeOwned;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::notices::NoticeRecord;
use super::tx::{Tx, args};
use crate::engine::Digest;

/// Each has a table of its own, and so a code of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrivateFeed {
    News,
    Calendar,
}

/// A statement for the table of a [`PrivateFeed`].
macro_rules! on_table {
    ($feed:expr, $before:literal, $after:literal) => {
        match $feed {
            PrivateFeed::News => concat!($before, " feeds ", $after),
            PrivateFeed::Calendar => concat!($before, " calendars ", $after),
        }
    };
}

impl Tx {
    pub async fn feed_nonce(
        &mut self,
        feed: PrivateFeed,
        player: PlayerId,
    ) -> Result<Option<String>> {
        self.optional_value(
            on_table!(feed, "SELECT nonce FROM", "WHERE player = ?"),
            args![player],
        )
        .await
    }

    pub async fn feed_owner(
        &mut self,
        feed: PrivateFeed,
        code: Digest,
    ) -> Result<Option<PlayerId>> {
        self.optional_value(
            on_table!(feed, "SELECT player FROM", "WHERE hash = ?"),
            args![code],
        )
        .await
    }

    /// Does nothing if the player has one already.
    pub async fn add_feed(
        &mut self,
        feed: PrivateFeed,
        player: PlayerId,
        nonce: &str,
        code: Digest,
    ) -> Result<()> {
        let sql = on_table!(
            feed,
            "INSERT OR IGNORE INTO",
            "(player, nonce, hash) VALUES (?, ?, ?)"
        );
        self.run(sql, args![player, nonce, code]).await
    }

    pub async fn remove_feed(&mut self, feed: PrivateFeed, player: PlayerId) -> Result<()> {
        self.run(
            on_table!(feed, "DELETE FROM", "WHERE player = ?"),
            args![player],
        )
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
