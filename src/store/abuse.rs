//! Blocks between players, complaints to the operator, and bars.

use serde::Serialize;
use sqlx::FromRow;
use sqlx::types::Json;
use utoipa::ToSchema;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args};

/// Someone whom a player has blocked, by the name that the player knew.
#[derive(FromRow, Serialize, ToSchema)]
pub struct Block {
    pub id: String,
    pub name: String,
}

/// A row of `complaints`.
#[derive(FromRow)]
pub struct Complaint {
    pub id: String,
    pub game: GameId,
    pub accused: Option<PlayerId>,
    pub name: String,
    pub reporter: Option<PlayerId>,
    pub words: String,
    pub at: Time,
}

impl Tx {
    pub async fn blocks_by(&mut self, player: PlayerId) -> Result<Vec<Block>> {
        self.all(
            "SELECT id, name FROM blocks WHERE player = ? ORDER BY rowid",
            args![player],
        )
        .await
    }

    /// Each of these players who has blocked another of them, with that other.
    pub async fn blocks_among(
        &mut self,
        players: &[PlayerId],
    ) -> Result<Vec<(PlayerId, PlayerId)>> {
        self.all(
            "SELECT player, blocked FROM blocks WHERE player IN (SELECT value FROM json_each(?1))
                AND +blocked IN (SELECT value FROM json_each(?1))",
            args![Json(players)],
        )
        .await
    }

    pub async fn add_block(
        &mut self,
        player: PlayerId,
        blocked: PlayerId,
        it: &Block,
    ) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO blocks VALUES (?, ?, ?, ?)",
            args![it.id, player, blocked, it.name],
        )
        .await
    }

    pub async fn remove_block(&mut self, player: PlayerId, id: &str) -> Result<()> {
        self.run(
            "DELETE FROM blocks WHERE player = ? AND id = ?",
            args![player, id],
        )
        .await
    }

    /// The oldest first.
    pub async fn complaints(&mut self) -> Result<Vec<Complaint>> {
        self.all("SELECT * FROM complaints ORDER BY rowid", args![])
            .await
    }

    /// In all, and about one game.
    pub async fn complaint_counts(&mut self, game: &GameId) -> Result<(u32, u32)> {
        self.one(
            "SELECT count(*), count(*) FILTER (WHERE game = ?) FROM complaints",
            args![game],
        )
        .await
    }

    /// One with the same id is the same complaint.
    pub async fn add_complaint(&mut self, it: &Complaint) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO complaints VALUES (?, ?, ?, ?, ?, ?, ?)",
            args![
                it.id,
                it.game,
                it.accused,
                it.name,
                it.reporter,
                it.words,
                it.at
            ],
        )
        .await
    }

    pub async fn remove_complaint(&mut self, id: &str) -> Result<()> {
        self.run("DELETE FROM complaints WHERE id = ?", args![id])
            .await
    }

    pub async fn is_barred(&mut self, player: PlayerId) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM players WHERE id = ? AND barred)",
            args![player],
        )
        .await
    }

    /// With the name that each gave last.
    pub async fn barred_players(&mut self) -> Result<Vec<(PlayerId, String)>> {
        self.all(
            "SELECT id, name FROM players WHERE barred ORDER BY id",
            args![],
        )
        .await
    }

    /// They are taken off whatever would lead them to another game, too.
    pub async fn bar(&mut self, player: PlayerId) -> Result<()> {
        self.drop_seat_requests_of(player).await?;
        for sql in [
            "UPDATE players SET barred = 1 WHERE id = ?",
            "DELETE FROM profiles WHERE player = ?",
            "DELETE FROM waiting_list WHERE player = ?",
            "UPDATE league_members SET membership = 'withdrawn' WHERE player = ? AND membership = 'playing'",
        ] {
            self.run(sql, args![player]).await?;
        }
        Ok(())
    }

    pub async fn lift_bar(&mut self, player: PlayerId) -> Result<()> {
        self.run("UPDATE players SET barred = 0 WHERE id = ?", args![player])
            .await
    }
}
