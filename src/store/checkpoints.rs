//! The positions from which history replays a report.

use super::tx::{args, bind};
use super::{GameId, Result, Tx};
use crate::engine::Checkpoint;

impl Tx {
    /// That of `report` or, failing that, the nearest before it.
    pub async fn checkpoint(&mut self, game: &GameId, report: u32) -> Result<Option<Checkpoint>> {
        let sql = "SELECT report, entries, snapshot FROM checkpoints
                   WHERE game = ? AND report <= ? ORDER BY report DESC LIMIT 1";
        let found = self.optional(sql, args![game, report]).await?;
        Ok(found.map(|(report, entries, snapshot)| Checkpoint {
            report,
            entries,
            snapshot,
        }))
    }

    /// The number of the entry that ends a report, if history has passed it.
    pub async fn last_entry_of(&mut self, game: &GameId, report: u32) -> Result<Option<u32>> {
        let sql = "SELECT entries + 1 FROM checkpoints WHERE game = ? AND report = ? + 1";
        self.optional_value(sql, args![game, report]).await
    }

    pub async fn add_checkpoints(
        &mut self,
        game: &GameId,
        checkpoints: &[Checkpoint],
    ) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO checkpoints (game, report, entries, snapshot) {rows}";
        let rows = Vec::from_iter(checkpoints.iter().map(|it| (game, it)));
        let written = self.run_rows(
            sql,
            &rows,
            |row, (game, it)| bind![row; game, it.report, it.entries, it.snapshot],
        );
        written.await.map(drop)
    }
}
