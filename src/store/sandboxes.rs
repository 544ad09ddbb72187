//! The games that are private copies of others.

use super::tx::args;
use super::{GameId, PlayerId, Result, Time, Tx};

impl Tx {
    /// Notes who made a sandbox, and drops their oldest until they have no more than `most`.
    pub async fn note_maker(&mut self, sandbox: &GameId, maker: PlayerId, most: u32) -> Result<()> {
        self.run(
            "DELETE FROM games WHERE id IN
                 (SELECT id FROM games WHERE maker = ? ORDER BY created_at DESC LIMIT -1 OFFSET ? - 1)",
            args![maker, most],
        )
        .await?;
        self.run(
            "UPDATE games SET maker = ? WHERE id = ?",
            args![maker, sandbox],
        )
        .await
    }

    pub async fn sandboxes_made_before(&mut self, time: Time) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM games WHERE origin IS NOT NULL AND created_at <= ?";
        self.values(sql, args![time]).await
    }
}
