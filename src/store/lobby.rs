//! The games that strangers can join, and their requests for a seat.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use utoipa::ToSchema;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::Seats;

/// How someone without an invitation gets a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = WayOfJoining)]
pub enum Joining {
    /// They do not.
    #[default]
    Invitation,
    /// They ask, and a moderator answers.
    Ask,
    Open,
}

/// What a person brings to a seat, checked.
#[derive(Clone, Debug, FromRow)]
pub struct Sitter {
    pub player: PlayerId,
    pub name: String,
    /// Their share of the seed.
    pub words: String,
    /// Whether the seat begins with the standing order `routine`.
    pub routine: bool,
}

/// A row of `seat_requests`.
#[derive(Clone, Debug, FromRow)]
pub struct SeatRequest {
    pub id: String,
    #[sqlx(flatten)]
    pub sitter: Sitter,
    /// With none, any seat will do.
    pub wishes: Seats,
    pub note: String,
    pub turned_down: bool,
}

#[derive(FromRow)]
pub struct LobbyRow {
    pub game: GameId,
    pub since: Time,
    pub revision: i64,
}

impl Tx {
    /// The latest to want players first.
    pub async fn lobby(&mut self, offset: u32, limit: u32) -> Result<Vec<LobbyRow>> {
        self.all(
            "SELECT game, since, revision FROM lobby CROSS JOIN games ON id = game
             ORDER BY since DESC, lobby.rowid DESC LIMIT ? OFFSET ?",
            args![limit, offset],
        )
        .await
    }

    pub(super) async fn set_in_lobby(&mut self, game: &GameId, since: Option<Time>) -> Result<()> {
        match since {
            Some(since) => {
                self.run(
                    "INSERT OR REPLACE INTO lobby VALUES (?, ?)",
                    args![game, since],
                )
                .await
            }
            None => {
                self.run("DELETE FROM lobby WHERE game = ?", args![game])
                    .await
            }
        }
    }

    /// The oldest first.
    pub async fn seat_requests(&mut self, game: &GameId) -> Result<Vec<SeatRequest>> {
        self.all(
            "SELECT * FROM seat_requests WHERE game = ? ORDER BY rowid",
            args![game],
        )
        .await
    }

    pub(super) async fn put_seat_request(&mut self, game: &GameId, it: &SeatRequest) -> Result<()> {
        let Sitter {
            player,
            name,
            words,
            routine,
        } = &it.sitter;
        self.run(
            "INSERT INTO seat_requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, words = excluded.words, routine = excluded.routine,
                wishes = excluded.wishes, note = excluded.note, turned_down = excluded.turned_down",
            args![it.id, game, player, name, words, routine, it.wishes, it.note, it.turned_down],
        )
        .await
    }

    pub(super) async fn remove_seat_request(&mut self, id: &str) -> Result<()> {
        self.run("DELETE FROM seat_requests WHERE id = ?", args![id])
            .await
    }

    /// The games at which a player's request waits for an answer.
    pub async fn games_asked_of(&mut self, player: PlayerId) -> Result<Vec<GameId>> {
        self.values(
            "SELECT game FROM seat_requests WHERE player = ? AND NOT turned_down",
            args![player],
        )
        .await
    }

    /// A loaded game has its requests, so each such game's revision is raised.
    pub async fn drop_seat_requests_of(&mut self, player: PlayerId) -> Result<()> {
        self.run(
            "UPDATE games SET revision = revision + 1 WHERE id IN (SELECT game FROM seat_requests WHERE player = ?)",
            args![player],
        )
        .await?;
        self.run("DELETE FROM seat_requests WHERE player = ?", args![player])
            .await
    }

    pub async fn rematch_of(&mut self, game: &GameId) -> Result<Option<GameId>> {
        self.optional_value("SELECT rematch FROM rematches WHERE game = ?", args![game])
            .await
    }

    pub async fn add_rematch(&mut self, game: &GameId, rematch: &GameId) -> Result<()> {
        self.run("INSERT INTO rematches VALUES (?, ?)", args![game, rematch])
            .await
    }
}
