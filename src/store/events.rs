//! Events as they were told, and the reports that they make up.

use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row};

use super::columns::bit;
use super::{GameId, Reader, Result, Time, Tx};
use crate::engine::{Ending, Event, Prose};

pub struct StoredEvent {
    /// Counts every game's events, secret ones too, so it must never be shown.
    pub seq: i64,
    pub at: Time,
    pub event: Event,
}

impl FromRow<'_, SqliteRow> for StoredEvent {
    fn from_row(row: &SqliteRow) -> Result<Self> {
        Ok(Self {
            seq: row.try_get("seq")?,
            at: row.try_get("at")?,
            event: Event {
                report: row.try_get("report")?,
                audience: row.try_get("audience")?,
                tone: row.try_get("tone")?,
                prose: row.try_get::<Json<Prose>, _>("prose")?.0,
            },
        })
    }
}

/// A report that is fixed.
#[derive(FromRow)]
pub struct ReportRecord {
    pub number: u32,
    pub title: String,
    pub ended_at: Time,
}

impl Tx {
    pub async fn add_event(&mut self, game: &GameId, event: &Event, now: Time) -> Result<()> {
        sqlx::query("INSERT INTO events (game, report, audience, tone, prose, at) VALUES (?, ?, ?, ?, ?, ?)")
            .bind(game)
            .bind(event.report)
            .bind(event.audience)
            .bind(event.tone)
            .bind(Json(&event.prose))
            .bind(now)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// The public events of one report, in order.
    pub async fn report_events(&mut self, game: &GameId, report: u32) -> Result<Vec<Event>> {
        let stored: Vec<StoredEvent> = sqlx::query_as(
            "SELECT * FROM events WHERE game = ? AND report = ? AND audience = 0 ORDER BY seq",
        )
        .bind(game)
        .bind(report)
        .fetch_all(&mut *self.0)
        .await?;
        Ok(stored.into_iter().map(|stored| stored.event).collect())
    }

    /// The latest events that `reader` may know, the newest first.
    pub async fn latest_events(&mut self, reader: &Reader, limit: u32) -> Result<Vec<StoredEvent>> {
        sqlx::query_as(
            "SELECT * FROM events WHERE game = ? AND (audience = 0 OR (audience & ? AND seq > ?))
             ORDER BY report DESC, seq DESC LIMIT ?",
        )
        .bind(&reader.game)
        .bind(bit(reader.seat))
        .bind(reader.closed_event)
        .bind(limit)
        .fetch_all(&mut *self.0)
        .await
    }

    pub async fn fix_report(&mut self, game: &GameId, ending: &Ending, now: Time) -> Result<()> {
        sqlx::query(
            "INSERT INTO reports (game, number, title, snapshot, ended_at) VALUES (?, ?, ?, ?, ?)",
        )
        .bind(game)
        .bind(ending.report)
        .bind(&ending.title)
        .bind(&ending.snapshot)
        .bind(now)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    pub async fn fixed_reports(&mut self, game: &GameId) -> Result<Vec<ReportRecord>> {
        sqlx::query_as("SELECT number, title, ended_at FROM reports WHERE game = ? ORDER BY number")
            .bind(game)
            .fetch_all(&mut *self.0)
            .await
    }

    pub async fn report_ending(&mut self, game: &GameId, report: u32) -> Result<Option<Ending>> {
        let found =
            sqlx::query_as("SELECT title, snapshot FROM reports WHERE game = ? AND number = ?")
                .bind(game)
                .bind(report)
                .fetch_optional(&mut *self.0)
                .await?;
        Ok(found.map(|(title, snapshot)| Ending {
            report,
            title,
            snapshot,
        }))
    }
}
