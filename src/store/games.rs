//! Games, and the scenarios that they were created with.

use std::fmt;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::columns::Json;
use super::rows::record;
use super::{PlayerId, Result, Time, Tx};
use crate::engine::{Digest, Options, Seat, Secret};

/// Random, and long enough that an unlisted game cannot be guessed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct GameId(pub String);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Seating,
    Playing,
    Paused,
    Finished,
}

/// A row of `games`.
pub struct GameRecord {
    pub id: GameId,
    pub kind: String,
    /// The version that play began under. The journal has any later one.
    pub rules_version: u32,
    pub scenario: Digest,
    pub options: Options,
    pub secret: Secret,
    pub title: String,
    pub listed: bool,
    pub status: Status,
    pub created_at: Time,
    pub version: u32,
    pub updated_at: Time,
    pub entries: u32,
    pub head: Option<Digest>,
    pub snapshot: Option<String>,
    /// JSON, which the office reads.
    pub timer: String,
    pub wake_at: Option<Time>,
}

record! { GameRecord {
    id, kind, rules_version, scenario, options as Json, secret, title, listed, status,
    created_at, version, updated_at, entries, head, snapshot, timer, wake_at,
} }

/// What can be said of a game without reading it.
pub struct GameSummary {
    pub id: GameId,
    pub kind: String,
    pub title: String,
    pub status: Status,
    pub updated_at: Time,
}

record! { GameSummary { id, kind, title, status, updated_at } }

pub struct HeldSeat {
    pub game: GameId,
    pub seat: Seat,
}

record! { HeldSeat { game, seat } }

impl Tx {
    pub fn game(&mut self, id: &GameId) -> Result<Option<GameRecord>> {
        self.optional("SELECT * FROM games WHERE id = ?", params![id])
    }

    pub fn add_game(&mut self, game: &GameRecord) -> Result<()> {
        self.run(
            "INSERT INTO games (id, kind, rules_version, scenario, options, secret, created_at,
                                title, listed, status, version, updated_at, entries, timer)
             VALUES (?, ?, ?, ?, ?, ?, ?, '', 0, '', 0, 0, 0, '')",
            params![
                game.id,
                game.kind,
                game.rules_version,
                game.scenario,
                Json(&game.options),
                game.secret,
                game.created_at
            ],
        )?;
        self.update_game(game)
    }

    /// Writes the columns that can change.
    pub fn update_game(&mut self, game: &GameRecord) -> Result<()> {
        self.run(
            "UPDATE games SET title = ?, listed = ?, status = ?, version = ?, updated_at = ?,
                              entries = ?, head = ?, snapshot = ?, timer = ?, wake_at = ?,
                              rules_version = ?, secret = ?
             WHERE id = ?",
            params![
                game.title,
                game.listed,
                game.status,
                game.version,
                game.updated_at,
                game.entries,
                game.head,
                game.snapshot,
                game.timer,
                game.wake_at,
                game.rules_version,
                game.secret,
                game.id
            ],
        )
    }

    /// Its scenario goes too, unless another game has it. Says whether there was such a game.
    pub fn delete_game(&mut self, id: &GameId) -> Result<bool> {
        let scenario: Option<String> = self.optional(
            "DELETE FROM games WHERE id = ? RETURNING scenario",
            params![id],
        )?;
        self.run(
            "DELETE FROM scenarios
             WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE scenario = ?1)",
            params![scenario],
        )?;
        Ok(scenario.is_some())
    }

    /// The oldest first.
    pub fn all_games(&mut self) -> Result<Vec<GameSummary>> {
        self.all(
            "SELECT id, kind, title, status, updated_at FROM games ORDER BY created_at, id",
            params![],
        )
    }

    /// The games whose clocks need attention by `now`, the most overdue first.
    pub fn games_waking(&mut self, now: Time) -> Result<Vec<GameId>> {
        self.all(
            "SELECT id FROM games WHERE wake_at <= ? ORDER BY wake_at",
            params![now],
        )
    }

    pub fn next_waking(&mut self) -> Result<Option<Time>> {
        self.one(
            "SELECT min(wake_at) FROM games WHERE wake_at IS NOT NULL",
            params![],
        )
    }

    /// Puts off a game's clock without reading the game.
    pub fn postpone(&mut self, id: &GameId, until: Time) -> Result<()> {
        self.run(
            "UPDATE games SET wake_at = ? WHERE id = ?",
            params![until, id],
        )
    }

    /// The unfinished first.
    pub fn games_moderated_by(&mut self, player: PlayerId) -> Result<Vec<GameId>> {
        self.all(
            "SELECT id FROM games JOIN moderators ON game = id WHERE player = ?
             ORDER BY status = 'finished', updated_at DESC",
            params![player],
        )
    }

    /// Public games, those with the latest news first.
    pub fn listed_games(&mut self, limit: u32) -> Result<Vec<GameId>> {
        self.all(
            "SELECT id FROM games WHERE listed ORDER BY updated_at DESC LIMIT ?",
            params![limit],
        )
    }

    /// The games that a player sits in or moderates, the unfinished first.
    pub fn games_of(&mut self, player: PlayerId) -> Result<Vec<GameId>> {
        self.all(
            "SELECT id FROM games
             WHERE id IN (SELECT game FROM seats WHERE player = ?1
                          UNION SELECT game FROM moderators WHERE player = ?1)
             ORDER BY status = 'finished', updated_at DESC",
            params![player],
        )
    }

    /// The seats that a player holds in games that have started and are not over.
    pub fn seats_in_play(&mut self, player: PlayerId) -> Result<Vec<HeldSeat>> {
        self.all(
            "SELECT game, seat FROM seats JOIN games ON id = game
             WHERE player = ? AND status IN ('playing', 'paused')",
            params![player],
        )
    }

    pub fn scenario(&mut self, hash: Digest) -> Result<String> {
        self.one("SELECT text FROM scenarios WHERE hash = ?", params![hash])
    }

    /// Stores a scenario unless it is there already, and returns its hash.
    pub fn keep_scenario(&mut self, text: &str) -> Result<Digest> {
        let hash = Digest::of(text);
        self.run(
            "INSERT OR IGNORE INTO scenarios (hash, text) VALUES (?, ?)",
            params![hash, text],
        )?;
        Ok(hash)
    }
}
