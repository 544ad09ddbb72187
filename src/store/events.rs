//! Events as they were told, and the reports that they make up.

use std::ops::RangeInclusive;

use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row};

use super::audience::bit;
use super::error::Result;
use super::ids::GameId;
use super::messages::MessageReader;
use super::time::Time;
use super::tx::{Tx, args, bind};
use crate::engine::{Ending, Event, Prose};

/// The events that a reader may know, given its game, its seat's bit and its closed event.
macro_rules! known {
    () => {
        "SELECT seq, at, report, audience, tone, prose FROM events
         WHERE game = ? AND (audience = 0 OR (audience & ? AND seq > ?))"
    };
}

pub struct StoredEvent {
    /// Counts every game's events, secret ones too, so it must never be shown.
    pub seq: i64,
    pub at: Time,
    pub event: Event,
}

impl FromRow<'_, SqliteRow> for StoredEvent {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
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
    /// Each with the id of the post that it repeats, if any.
    pub async fn add_events(
        &mut self,
        rows: &[(&GameId, &Event, Time, Option<&str>)],
    ) -> Result<()> {
        let sql = "INSERT INTO events (game, report, audience, tone, prose, at, post) {rows}";
        let written = self.run_rows(sql, rows, |row, (game, event, at, post)| {
            bind![row;
                game, event.report, event.audience, event.tone, Json(&event.prose), at, post
            ]
        });
        written.await.map(drop)
    }

    /// The public events of one report, in order.
    pub async fn report_events(&mut self, game: &GameId, report: u32) -> Result<Vec<Event>> {
        let stored: Vec<StoredEvent> = self
            .all(
                "SELECT * FROM events WHERE game = ? AND report = ? AND audience = 0 ORDER BY seq",
                args![game, report],
            )
            .await?;
        Ok(stored.into_iter().map(|stored| stored.event).collect())
    }

    pub async fn report_length(&mut self, game: &GameId, report: u32) -> Result<u32> {
        self.value(
            "SELECT count(*) FROM events WHERE game = ? AND report = ? AND audience = 0",
            args![game, report],
        )
        .await
    }

    /// Up to `limit` of a report's public events. Those before them are skipped in the index alone.
    pub async fn some_report_events(
        &mut self,
        game: &GameId,
        report: u32,
        (offset, limit): (u32, u32),
    ) -> Result<Vec<Event>> {
        let stored: Vec<StoredEvent> = self
            .all(
                "SELECT * FROM events WHERE game = ? AND report = ? AND audience = 0
                 ORDER BY seq LIMIT ? OFFSET ?",
                args![game, report, limit, offset],
            )
            .await?;
        Ok(stored.into_iter().map(|stored| stored.event).collect())
    }

    /// The latest events that `reader` may know, the newest first.
    pub async fn latest_events(
        &mut self,
        reader: &MessageReader,
        limit: u32,
    ) -> Result<Vec<StoredEvent>> {
        self.all(
            concat!(known!(), " ORDER BY report DESC, seq DESC LIMIT ?"),
            args![reader.game, bit(reader.seat), reader.closed_event, limit],
        )
        .await
    }

    /// Of the `most` latest events that `reader` may know, those after the event `old`, with older
    /// ones up to `fewest`. The newest comes first.
    pub async fn events_since(
        &mut self,
        reader: &MessageReader,
        old: i64,
        (fewest, most): (u32, u32),
    ) -> Result<Vec<StoredEvent>> {
        let (game, seat) = (&reader.game, bit(reader.seat));
        self.all(
            concat!(
                "WITH known AS NOT MATERIALIZED (",
                known!(),
                ")
             SELECT * FROM known
             ORDER BY report DESC, seq DESC LIMIT max(?, (
                SELECT count(*) FROM (SELECT seq FROM known ORDER BY report DESC, seq DESC LIMIT ?)
                WHERE seq > ?))"
            ),
            args![game, seat, reader.closed_event, fewest, most, old],
        )
        .await
    }

    /// Up to `limit` of the latest events that `reader` may know from a time on, the newest first.
    pub async fn events_from(
        &mut self,
        reader: &MessageReader,
        time: Time,
        limit: u32,
    ) -> Result<Vec<StoredEvent>> {
        let (game, seat) = (&reader.game, bit(reader.seat));
        // Time has no index, so the last event before it tells the scan where to stop.
        self.all(
            concat!(
                "WITH earlier AS MATERIALIZED (SELECT report, seq FROM events WHERE game = ? AND at < ?
                    ORDER BY report DESC, seq DESC LIMIT 1) ",
                known!(),
                " AND report >= coalesce((SELECT report FROM earlier), 0)
                  AND seq > coalesce((SELECT seq FROM earlier), 0)
                  ORDER BY report DESC, seq DESC LIMIT ?"
            ),
            args![game, time, game, seat, reader.closed_event, limit],
        )
        .await
    }

    pub async fn fix_reports(&mut self, rows: &[(&GameId, &Ending, Time)]) -> Result<()> {
        let sql = "INSERT INTO reports (game, number, title, snapshot, ended_at) {rows}";
        let written = self.run_rows(sql, rows, |row, (game, ending, at)| {
            bind![row; game, ending.report, ending.title, ending.snapshot, at]
        });
        written.await.map(drop)
    }

    pub async fn fixed_reports(
        &mut self,
        game: &GameId,
        numbers: &RangeInclusive<u32>,
    ) -> Result<Vec<ReportRecord>> {
        self.all(
            "SELECT number, title, ended_at FROM reports
             WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number",
            args![game, numbers.start(), numbers.end()],
        )
        .await
    }

    pub async fn report_ending(&mut self, game: &GameId, report: u32) -> Result<Option<Ending>> {
        let found = self
            .optional(
                "SELECT title, snapshot FROM reports WHERE game = ? AND number = ?",
                args![game, report],
            )
            .await?;
        Ok(found.map(|(title, snapshot)| Ending {
            report,
            title,
            snapshot,
        }))
    }
}
