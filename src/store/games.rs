//! Games, and the scenarios that they were created with.

use std::fmt;

use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::{PlayerId, Result, Time, Tx};
use crate::engine::{Digest, Options, Secret};

/// Random, and long enough that an unlisted game cannot be guessed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct GameId(pub String);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
pub enum Status {
    Seating,
    Playing,
    Paused,
    Finished,
}

/// A row of `games`.
#[derive(sqlx::FromRow)]
pub struct GameRecord {
    pub id: GameId,
    pub kind: String,
    pub rules_version: u32,
    pub scenario: Digest,
    #[sqlx(json)]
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

impl Tx {
    pub async fn game(&mut self, id: &GameId) -> Result<Option<GameRecord>> {
        sqlx::query_as("SELECT * FROM games WHERE id = ?")
            .bind(id)
            .fetch_optional(&mut *self.0)
            .await
    }

    pub async fn add_game(&mut self, game: &GameRecord) -> Result<()> {
        sqlx::query(
            "INSERT INTO games (id, kind, rules_version, scenario, options, secret, created_at,
                                title, listed, status, version, updated_at, entries, timer)
             VALUES (?, ?, ?, ?, ?, ?, ?, '', 0, '', 0, 0, 0, '')",
        )
        .bind(&game.id)
        .bind(&game.kind)
        .bind(game.rules_version)
        .bind(game.scenario)
        .bind(Json(&game.options))
        .bind(&game.secret)
        .bind(game.created_at)
        .execute(&mut *self.0)
        .await?;
        self.update_game(game).await
    }

    /// Writes the columns that can change.
    pub async fn update_game(&mut self, game: &GameRecord) -> Result<()> {
        sqlx::query(
            "UPDATE games SET title = ?, listed = ?, status = ?, version = ?, updated_at = ?,
                              entries = ?, head = ?, snapshot = ?, timer = ?, wake_at = ?
             WHERE id = ?",
        )
        .bind(&game.title)
        .bind(game.listed)
        .bind(game.status)
        .bind(game.version)
        .bind(game.updated_at)
        .bind(game.entries)
        .bind(game.head)
        .bind(&game.snapshot)
        .bind(&game.timer)
        .bind(game.wake_at)
        .bind(&game.id)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    pub async fn delete_game(&mut self, id: &GameId) -> Result<()> {
        sqlx::query("DELETE FROM games WHERE id = ?")
            .bind(id)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// The games whose clocks need attention by `now`, the most overdue first.
    pub async fn games_waking(&mut self, now: Time) -> Result<Vec<GameId>> {
        sqlx::query_scalar("SELECT id FROM games WHERE wake_at <= ? ORDER BY wake_at")
            .bind(now)
            .fetch_all(&mut *self.0)
            .await
    }

    pub async fn next_waking(&mut self) -> Result<Option<Time>> {
        sqlx::query_scalar("SELECT min(wake_at) FROM games WHERE wake_at IS NOT NULL")
            .fetch_one(&mut *self.0)
            .await
    }

    /// Puts off a game's clock without reading the game.
    pub async fn postpone(&mut self, id: &GameId, until: Time) -> Result<()> {
        sqlx::query("UPDATE games SET wake_at = ? WHERE id = ?")
            .bind(until)
            .bind(id)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// The unfinished first.
    pub async fn games_moderated_by(
        &mut self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<GameId>> {
        sqlx::query_scalar(
            "SELECT id FROM games JOIN moderators ON game = id WHERE player = ?
             ORDER BY status = 'finished', updated_at DESC LIMIT ?",
        )
        .bind(player)
        .bind(limit)
        .fetch_all(&mut *self.0)
        .await
    }

    /// Public games, those with the latest news first.
    pub async fn listed_games(&mut self, limit: u32) -> Result<Vec<GameId>> {
        sqlx::query_scalar("SELECT id FROM games WHERE listed ORDER BY updated_at DESC LIMIT ?")
            .bind(limit)
            .fetch_all(&mut *self.0)
            .await
    }

    /// The games that a player sits in or moderates, the unfinished first.
    pub async fn games_of(&mut self, player: PlayerId, limit: u32) -> Result<Vec<GameId>> {
        sqlx::query_scalar(
            "SELECT id FROM games
             WHERE id IN (SELECT game FROM seats WHERE player = ?1
                          UNION SELECT game FROM moderators WHERE player = ?1)
             ORDER BY status = 'finished', updated_at DESC LIMIT ?2",
        )
        .bind(player)
        .bind(limit)
        .fetch_all(&mut *self.0)
        .await
    }

    pub async fn scenario(&mut self, hash: Digest) -> Result<String> {
        sqlx::query_scalar("SELECT text FROM scenarios WHERE hash = ?")
            .bind(hash)
            .fetch_one(&mut *self.0)
            .await
    }

    /// Stores a scenario unless it is there already, and returns its hash.
    pub async fn keep_scenario(&mut self, text: &str) -> Result<Digest> {
        let hash = Digest::of(text);
        sqlx::query("INSERT OR IGNORE INTO scenarios (hash, text) VALUES (?, ?)")
            .bind(hash)
            .bind(text)
            .execute(&mut *self.0)
            .await?;
        Ok(hash)
    }
}
