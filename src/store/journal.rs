//! The journal. It is only added to, but for one erasure in `wiping`.

use rusqlite::params;

use super::columns::Json;
use super::{GameId, Result, Time, Tx};
use crate::engine::{Link, Seat};

impl Tx {
    /// `seq` counts from 1.
    pub fn append_link(&mut self, game: &GameId, seq: u32, link: &Link, now: Time) -> Result<()> {
        self.run(
            "INSERT INTO journal (game, seq, link, at) VALUES (?, ?, ?, ?)",
            params![game, seq, Json(link), now],
        )
    }

    /// When the seat's player last gave an order.
    pub fn last_order_at(&mut self, game: &GameId, seat: Seat) -> Result<Option<Time>> {
        self.optional(
            "SELECT at FROM journal
             WHERE game = ? AND link ->> '$.entry.seat' = ? AND link ->> '$.entry.by' = 'player'
             ORDER BY seq DESC LIMIT 1",
            params![game, seat.0],
        )
    }

    pub fn journal(&mut self, game: &GameId) -> Result<Vec<Link>> {
        let links: Vec<Json<Link>> = self.all(
            "SELECT link FROM journal WHERE game = ? ORDER BY seq",
            params![game],
        )?;
        Ok(links.into_iter().map(|Json(link)| link).collect())
    }
}
