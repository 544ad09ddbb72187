//! What players have done: their totals, their results and their ratings.

use serde::Serialize;
use sqlx::FromRow;
use sqlx::types::Json;
use utoipa::ToSchema;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args, bind};

/// Over the seats that a player has finished or left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRow, Serialize, ToSchema)]
pub struct Record {
    pub finished: u32,
    pub resigned: u32,
    /// Deadlines that were met.
    pub kept: u32,
    pub missed: u32,
}

/// A row of `results`, without its game and its time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatResult {
    pub player: PlayerId,
    pub played: String,
    pub power: String,
    pub won: bool,
    pub winners: u32,
    pub rated: bool,
}

/// A row of `ratings`.
#[derive(Clone, Debug, FromRow)]
pub struct RatingRecord {
    pub player: PlayerId,
    pub kind: String,
    pub mean: f64,
    pub uncertainty: f64,
    pub games: u32,
}

#[derive(FromRow, Serialize, ToSchema)]
pub struct PowerResults {
    /// The name of the game.
    pub played: String,
    pub power: String,
    pub games: u32,
    pub wins: u32,
}

#[derive(FromRow, Serialize, ToSchema)]
pub struct FinishedGame {
    pub id: GameId,
    pub title: String,
    pub played: String,
    pub power: String,
    pub won: bool,
    pub winners: u32,
    pub rated: bool,
    pub at: Time,
}

impl Tx {
    /// Here and below, a player who has been erased is passed over.
    pub(super) async fn add_to_records(&mut self, rows: &[&(PlayerId, Record)]) -> Result<()> {
        let sql = "INSERT INTO records SELECT * FROM ({rows}) WHERE EXISTS (SELECT 1 FROM players WHERE id = column1)
            ON CONFLICT DO UPDATE SET finished = finished + excluded.finished, resigned = resigned + excluded.resigned,
                kept = kept + excluded.kept, missed = missed + excluded.missed";
        let written = self.run_rows(
            sql,
            rows,
            |row, (player, it)| bind![row; player, it.finished, it.resigned, it.kept, it.missed],
        );
        written.await.map(drop)
    }

    pub(super) async fn add_results(
        &mut self,
        rows: &[(&GameId, &SeatResult, Time)],
    ) -> Result<()> {
        let sql = "INSERT INTO results SELECT * FROM ({rows}) WHERE EXISTS (SELECT 1 FROM players WHERE id = column2)";
        let written = self.run_rows(sql, rows, |row, (game, it, at)| {
            bind![row; game, it.player, it.played, it.power, it.won, it.winners, it.rated, at]
        });
        written.await.map(drop)
    }

    pub async fn put_ratings(&mut self, rows: &[RatingRecord]) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO ratings SELECT * FROM ({rows})
            WHERE EXISTS (SELECT 1 FROM players WHERE id = column1)";
        let written = self.run_rows(
            sql,
            rows,
            |row, it| bind![row; it.player, it.kind, it.mean, it.uncertainty, it.games],
        );
        written.await.map(drop)
    }

    pub async fn ratings(&mut self, players: &[PlayerId]) -> Result<Vec<RatingRecord>> {
        self.all(
            "SELECT * FROM ratings WHERE player IN (SELECT value FROM json_each(?))",
            args![Json(players)],
        )
        .await
    }

    pub async fn record(&mut self, player: PlayerId) -> Result<Record> {
        let found = self.optional("SELECT * FROM records WHERE player = ?", args![player]);
        Ok(found.await?.unwrap_or_default())
    }

    pub async fn results_by_power(&mut self, player: PlayerId) -> Result<Vec<PowerResults>> {
        self.all(
            "SELECT played, power, count(*) AS games, sum(won) AS wins FROM results WHERE player = ?
             GROUP BY played, power ORDER BY played DESC, power",
            args![player],
        )
        .await
    }

    /// Only the public ones, the latest first.
    pub async fn finished_games(
        &mut self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<FinishedGame>> {
        self.all(
            "SELECT id, title, played, power, won, winners, rated, at FROM results CROSS JOIN games ON id = game
             WHERE player = ? AND listed ORDER BY at DESC LIMIT ?",
            args![player, limit],
        )
        .await
    }
}
