//! Games, and the scenarios that they were created with.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::types::Json;
use utoipa::ToSchema;

use super::attendance::Attendance;
use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::lobby::Joining;
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::{Digest, Options, Seat, Secret};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Seating,
    Playing,
    Paused,
    Finished,
}

/// A row of `games`, without its snapshot.
#[derive(Clone, FromRow)]
pub struct GameRecord {
    pub id: GameId,
    pub kind: String,
    /// The version that play began under. The journal has any later one.
    pub rules_version: u32,
    pub scenario: Digest,
    #[sqlx(json)]
    pub options: Options,
    pub secret: Secret,
    pub title: String,
    pub listed: bool,
    /// Whether its forecast has each seat's chance of winning.
    pub chances: bool,
    pub joining: Joining,
    /// The percentage of deadlines that a stranger must have kept. With 0, no record is needed.
    pub reliability: u8,
    /// Whether names are hidden until the end.
    pub anonymous: bool,
    #[sqlx(json)]
    pub attendance: Attendance,
    /// The game that it is a private copy of, if it is a sandbox.
    pub origin: Option<GameId>,
    pub status: Status,
    pub created_at: Time,
    pub version: u32,
    pub updated_at: Time,
    pub entries: u32,
    pub head: Option<Digest>,
    /// JSON, which the service reads.
    pub timer: String,
    pub wake_at: Option<Time>,
    /// It changes with every write to the game, secret ones too, so it must never be shown.
    pub revision: i64,
}

impl GameRecord {
    /// An unlisted game with no title, in which nobody sits yet.
    pub fn new(
        id: GameId,
        kind: &str,
        rules_version: u32,
        scenario: Digest,
        options: Options,
        secret: Secret,
        now: Time,
    ) -> Self {
        Self {
            id,
            kind: kind.to_owned(),
            rules_version,
            scenario,
            options,
            secret,
            title: String::new(),
            listed: false,
            chances: true,
            joining: Joining::Invitation,
            reliability: 0,
            anonymous: false,
            attendance: Attendance::default(),
            origin: None,
            status: Status::Seating,
            created_at: now,
            version: 1,
            updated_at: now,
            entries: 0,
            head: None,
            timer: "{}".to_owned(),
            wake_at: None,
            revision: 0,
        }
    }
}

/// What can be said of a game without reading it.
#[derive(FromRow)]
pub struct GameSummary {
    pub id: GameId,
    pub kind: String,
    pub title: String,
    pub status: Status,
    pub updated_at: Time,
}

#[derive(FromRow)]
pub struct HeldSeat {
    pub game: GameId,
    pub seat: Seat,
}

impl Tx {
    pub async fn game(&mut self, id: &GameId) -> Result<Option<GameRecord>> {
        self.optional(
            "SELECT id, kind, rules_version, scenario, options, secret, title, listed, chances, joining, reliability,
                anonymous, attendance, origin, status, created_at, version, updated_at, entries, head, timer, wake_at,
                revision
             FROM games WHERE id = ?",
            args![id],
        )
        .await
    }

    pub async fn game_snapshot(&mut self, id: &GameId) -> Result<Option<String>> {
        self.value("SELECT snapshot FROM games WHERE id = ?", args![id])
            .await
    }

    /// `None` if there is no such game.
    pub async fn revision(&mut self, id: &GameId) -> Result<Option<i64>> {
        self.optional_value("SELECT revision FROM games WHERE id = ?", args![id])
            .await
    }

    pub async fn add_game(&mut self, game: &GameRecord, snapshot: Option<&str>) -> Result<()> {
        self.run(
            "INSERT INTO games (id, kind, rules_version, scenario, options, secret, title, listed, chances,
                reliability, anonymous, origin, status, created_at, version, updated_at, entries, head, timer,
                wake_at, revision, snapshot)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            args![game.id, game.kind, game.rules_version, game.scenario, Json(&game.options), game.secret, game.title, game.listed, game.chances, game.reliability, game.anonymous, game.origin, game.status, game.created_at, game.version, game.updated_at, game.entries, game.head, game.timer, game.wake_at, game.revision, snapshot],
        )
        .await
    }

    /// Its scenario goes too, unless another game has it. Says whether there was such a game.
    pub async fn delete_game(&mut self, id: &GameId) -> Result<bool> {
        let scenario: Option<String> = self
            .optional_value(
                "DELETE FROM games WHERE id = ? RETURNING scenario",
                args![id],
            )
            .await?;
        self.run(
            "DELETE FROM scenarios
             WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE scenario = ?1)",
            args![scenario],
        )
        .await?;
        Ok(scenario.is_some())
    }

    /// The oldest first.
    pub async fn all_games(&mut self) -> Result<Vec<GameSummary>> {
        self.all(
            "SELECT id, kind, title, status, updated_at FROM games WHERE origin IS NULL ORDER BY created_at, id",
            args![],
        )
        .await
    }

    /// The games whose clocks need attention by `now`, the most overdue first.
    pub async fn games_waking(&mut self, now: Time) -> Result<Vec<GameId>> {
        self.values(
            "SELECT id FROM games WHERE wake_at <= ? ORDER BY wake_at",
            args![now],
        )
        .await
    }

    pub async fn next_waking(&mut self) -> Result<Option<Time>> {
        self.value(
            "SELECT min(wake_at) FROM games WHERE wake_at IS NOT NULL",
            args![],
        )
        .await
    }

    /// Puts off a game's clock without reading the game.
    pub async fn postpone(&mut self, id: &GameId, until: Time) -> Result<()> {
        self.run(
            "UPDATE games SET wake_at = ? WHERE id = ?",
            args![until, id],
        )
        .await
    }

    /// The unfinished first.
    pub async fn games_moderated_by(&mut self, player: PlayerId) -> Result<Vec<GameId>> {
        self.values(
            "SELECT id FROM games JOIN moderators ON game = id WHERE player = ?
             ORDER BY status = 'finished', updated_at DESC",
            args![player],
        )
        .await
    }

    /// Public games, those with the latest news first.
    pub async fn listed_games(&mut self, limit: u32) -> Result<Vec<GameId>> {
        self.values(
            "SELECT id FROM games WHERE listed ORDER BY updated_at DESC LIMIT ?",
            args![limit],
        )
        .await
    }

    /// The games that a player sits in or moderates, the unfinished first.
    pub async fn games_of(&mut self, player: PlayerId) -> Result<Vec<GameId>> {
        self.values(
            "SELECT id FROM games
             WHERE id IN (SELECT game FROM seats WHERE player = ?1
                          UNION SELECT game FROM moderators WHERE player = ?1)
             AND origin IS NULL
             ORDER BY status = 'finished', updated_at DESC",
            args![player],
        )
        .await
    }

    /// The seats that a player holds in games that have started and are not over.
    pub async fn seats_in_play(&mut self, player: PlayerId) -> Result<Vec<HeldSeat>> {
        self.all(
            "SELECT game, seat FROM seats JOIN games ON id = game
             WHERE player = ? AND status IN ('playing', 'paused') AND origin IS NULL",
            args![player],
        )
        .await
    }

    pub async fn scenario(&mut self, hash: Digest) -> Result<String> {
        self.value("SELECT text FROM scenarios WHERE hash = ?", args![hash])
            .await
    }

    /// Stores a scenario unless it is there already, and returns its hash.
    pub async fn keep_scenario(&mut self, text: &str) -> Result<Digest> {
        let hash = Digest::of(text);
        self.run(
            "INSERT OR IGNORE INTO scenarios (hash, text) VALUES (?, ?)",
            args![hash, text],
        )
        .await?;
        Ok(hash)
    }
}
