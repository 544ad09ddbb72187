//! Public profiles, and the names by which other services know a player.

use sqlx::FromRow;
use sqlx::types::Json;

use super::error::Result;
use super::ids::PlayerId;
use super::records::Record;
use super::tx::{Tx, args};

/// A row of `profiles`, with its player's record.
#[derive(Clone, FromRow)]
pub struct ProfileRecord {
    pub player: PlayerId,
    pub handle: String,
    pub name: String,
    #[sqlx(flatten)]
    pub record: Record,
}

impl Tx {
    /// Of those of these players who have a public one.
    pub async fn profiles(&mut self, players: &[PlayerId]) -> Result<Vec<ProfileRecord>> {
        self.all(
            "SELECT player, handle, name, coalesce(finished, 0) AS finished, coalesce(resigned, 0) AS resigned,
                coalesce(kept, 0) AS kept, coalesce(missed, 0) AS missed
             FROM profiles LEFT JOIN records USING (player) WHERE player IN (SELECT value FROM json_each(?))",
            args![Json(players)],
        )
        .await
    }

    pub async fn profile_owner(&mut self, handle: &str) -> Result<Option<PlayerId>> {
        self.optional_value(
            "SELECT player FROM profiles WHERE handle = ?",
            args![handle],
        )
        .await
    }

    pub async fn profile_alike(&mut self, likeness: &str) -> Result<Option<PlayerId>> {
        self.optional_value(
            "SELECT player FROM profiles WHERE likeness = ?",
            args![likeness],
        )
        .await
    }

    /// One that is public already keeps its handle.
    pub async fn put_profile(
        &mut self,
        player: PlayerId,
        handle: &str,
        (name, likeness): (&str, &str),
    ) -> Result<()> {
        self.run(
            "INSERT INTO profiles VALUES (?, ?, ?, ?)
             ON CONFLICT (player) DO UPDATE SET name = excluded.name, likeness = excluded.likeness",
            args![player, handle, name, likeness],
        )
        .await
    }

    pub async fn remove_profile(&mut self, player: PlayerId) -> Result<()> {
        self.run("DELETE FROM profiles WHERE player = ?", args![player])
            .await
    }

    pub async fn discord_id(&mut self, player: PlayerId) -> Result<Option<String>> {
        self.value("SELECT discord FROM players WHERE id = ?", args![player])
            .await
    }

    pub async fn set_discord_id(&mut self, player: PlayerId, id: Option<&str>) -> Result<()> {
        self.run(
            "UPDATE players SET discord = ? WHERE id = ?",
            args![id, player],
        )
        .await
    }
}
