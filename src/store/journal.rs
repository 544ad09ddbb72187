//! The journal. It is append-only, but for one erasure in `purge`.

use std::ops::RangeInclusive;

use sqlx::types::Json;

use super::error::Result;
use super::ids::GameId;
use super::time::Time;
use super::tx::{Tx, args, bind};
use crate::engine::{Link, Seat};

impl Tx {
    /// Each with its number, which counts from 1.
    pub async fn append_links(&mut self, rows: &[(&GameId, u32, &Link, Time)]) -> Result<()> {
        let sql = "INSERT INTO journal (game, seq, link, at) {rows}";
        let written = self.run_rows(
            sql,
            rows,
            |row, (game, seq, link, at)| bind![row; game, seq, Json(link), at],
        );
        written.await.map(drop)
    }

    /// When the seat's player last gave an order.
    pub async fn last_order_at(&mut self, game: &GameId, seat: Seat) -> Result<Option<Time>> {
        self.optional_value(
            "SELECT at FROM journal
             WHERE game = ? AND link ->> '$.entry.seat' = ? AND link ->> '$.entry.by' = 'player'
             ORDER BY seq DESC LIMIT 1",
            args![game, seat.0],
        )
        .await
    }

    pub async fn journal(&mut self, game: &GameId) -> Result<Vec<Link>> {
        self.links(game, 1..=u32::MAX).await
    }

    pub async fn links(
        &mut self,
        game: &GameId,
        numbers: RangeInclusive<u32>,
    ) -> Result<Vec<Link>> {
        let sql = "SELECT link FROM journal WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq";
        let links: Vec<Json<Link>> = self
            .values(sql, args![game, numbers.start(), numbers.end()])
            .await?;
        Ok(links.into_iter().map(|Json(link)| link).collect())
    }
}
