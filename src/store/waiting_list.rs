//! The people who wait for the next game of a kind and a pace.

use sqlx::FromRow;

use super::error::Result;
use super::ids::PlayerId;
use super::lobby::Sitter;
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::Seats;

/// A row of `waiting_list`.
#[derive(Clone, FromRow)]
pub struct Waiter {
    pub kind: String,
    pub days: u32,
    #[sqlx(flatten)]
    pub sitter: Sitter,
    pub wishes: Seats,
    pub since: Time,
}

impl Tx {
    /// Those who have waited longest first, but none since before `earliest`.
    pub async fn waiters(
        &mut self,
        (kind, days): (&str, u32),
        earliest: Time,
        limit: u32,
    ) -> Result<Vec<Waiter>> {
        self.all(
            "SELECT * FROM waiting_list WHERE kind = ? AND days = ? AND since >= ? ORDER BY since LIMIT ?",
            args![kind, days, earliest, limit],
        )
        .await
    }

    /// For each kind and number of days, how many wait.
    pub async fn waiting_counts(&mut self, earliest: Time) -> Result<Vec<(String, u32, u32)>> {
        let sql =
            "SELECT kind, days, count(*) FROM waiting_list WHERE since >= ? GROUP BY kind, days";
        self.all(sql, args![earliest]).await
    }

    pub async fn waits_of(&mut self, player: PlayerId, earliest: Time) -> Result<Vec<Waiter>> {
        self.all(
            "SELECT * FROM waiting_list WHERE player = ? AND since >= ?",
            args![player, earliest],
        )
        .await
    }

    /// Whoever has waited since before `earliest` is taken off meanwhile.
    pub async fn put_waiter(&mut self, it: &Waiter, earliest: Time) -> Result<()> {
        self.run("DELETE FROM waiting_list WHERE since < ?", args![earliest])
            .await?;
        let Sitter {
            player,
            name,
            words,
            routine,
        } = &it.sitter;
        self.run(
            "INSERT OR REPLACE INTO waiting_list VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            args![
                it.kind, it.days, player, name, words, routine, it.wishes, it.since
            ],
        )
        .await
    }

    /// Says whether they were waiting.
    pub async fn remove_waiter(
        &mut self,
        (kind, days): (&str, u32),
        player: PlayerId,
    ) -> Result<bool> {
        self.change(
            "DELETE FROM waiting_list WHERE player = ? AND kind = ? AND days = ?",
            args![player, kind, days],
        )
        .await
    }
}
