//! Notices, as they were stored.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::FromRow;
use sqlx::types::Json;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args, bind};
use crate::engine::Seat;

/// A row of `notices`. What kinds of notice there are is the service's business.
#[derive(Clone, Debug, FromRow)]
pub struct NoticeRecord<N> {
    /// Random, and never changed.
    pub id: String,
    pub game: GameId,
    pub player: Option<PlayerId>,
    /// The seat that the player held, if any.
    pub seat: Option<Seat>,
    #[sqlx(json)]
    pub notice: N,
    /// One or two sentences of plain text.
    pub summary: String,
    /// The game's deadline at the time.
    pub due: Option<Time>,
    pub at: Time,
}

impl Tx {
    pub async fn add_notices<N: Serialize + Sync>(
        &mut self,
        rows: &[&NoticeRecord<N>],
    ) -> Result<()> {
        let sql = "INSERT INTO notices (id, game, player, seat, notice, summary, due, at) {rows}";
        let written = self.run_rows(sql, rows, |row, it| {
            bind![row;
                it.id, it.game, it.player, it.seat, Json(&it.notice), it.summary, it.due, it.at
            ]
        });
        written.await.map(drop)
    }

    /// The search starts from the reader's latest, near which it nearly always ends.
    pub async fn notice<N: DeserializeOwned + Send + Unpin + 'static>(
        &mut self,
        game: &GameId,
        player: Option<PlayerId>,
        id: &str,
    ) -> Result<Option<NoticeRecord<N>>> {
        self.optional(
            "SELECT * FROM notices WHERE game = ? AND player IS ? AND id = ? ORDER BY seq DESC",
            args![game, player, id],
        )
        .await
    }

    /// The games and summaries of those among a player's latest that were to no seat. The latest first.
    pub async fn seatless_notices(
        &mut self,
        player: PlayerId,
        since: Time,
    ) -> Result<Vec<(GameId, String)>> {
        self.all(
"SELECT game, summary FROM (SELECT * FROM notices WHERE player = ? ORDER BY seq DESC LIMIT 100)
             WHERE seat IS NULL AND at > ? ORDER BY seq DESC",
args![player, since]).await
    }

    /// Forgets what was addressed to a seat, when its player leaves it.
    pub async fn drop_notices(&mut self, game: &GameId, seat: Seat) -> Result<()> {
        self.run(
            "DELETE FROM notices WHERE game = ? AND seat = ?",
            args![game, seat],
        )
        .await
    }
}
