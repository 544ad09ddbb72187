//! Events as they were told, and the reports that they make up.

use std::ops::RangeInclusive;

use rusqlite::{Row, params};

use super::columns::{Json, bit};
use super::rows::{Columns, FromRow, record};
use super::{GameId, Reader, Result, Time, Tx};
use crate::engine::{Ending, Event, Prose};

pub struct StoredEvent {
    /// Counts every game's events, secret ones too, so it must never be shown.
    pub seq: i64,
    pub at: Time,
    pub event: Event,
}

impl FromRow for StoredEvent {
    fn from_row(row: &Row) -> Result<Self> {
        let mut columns = Columns::of(row);
        Ok(Self {
            seq: columns.take("seq")?,
            event: Event {
                report: columns.take("report")?,
                audience: columns.take("audience")?,
                tone: columns.take("tone")?,
                prose: columns.take::<Json<Prose>>("prose")?.0,
            },
            at: columns.take("at")?,
        })
    }
}

/// A report that is fixed.
pub struct ReportRecord {
    pub number: u32,
    pub title: String,
    pub ended_at: Time,
}

record! { ReportRecord { number, title, ended_at } }

impl Tx {
    pub fn add_event(&mut self, game: &GameId, event: &Event, now: Time) -> Result<()> {
        self.run(
            "INSERT INTO events (game, report, audience, tone, prose, at) VALUES (?, ?, ?, ?, ?, ?)",
            params![game, event.report, event.audience, event.tone, Json(&event.prose), now],
        )
    }

    /// The public events of one report, in order.
    pub fn report_events(&mut self, game: &GameId, report: u32) -> Result<Vec<Event>> {
        let stored: Vec<StoredEvent> = self.all(
            "SELECT * FROM events WHERE game = ? AND report = ? AND audience = 0 ORDER BY seq",
            params![game, report],
        )?;
        Ok(stored.into_iter().map(|stored| stored.event).collect())
    }

    pub fn report_length(&mut self, game: &GameId, report: u32) -> Result<u32> {
        self.one(
            "SELECT count(*) FROM events INDEXED BY public_events_by_report
             WHERE game = ? AND report = ? AND audience = 0",
            params![game, report],
        )
    }

    /// Up to `limit` of a report's public events. Those before them are skipped in the index alone.
    pub fn some_report_events(
        &mut self,
        game: &GameId,
        report: u32,
        (offset, limit): (u32, u32),
    ) -> Result<Vec<Event>> {
        let stored: Vec<StoredEvent> = self.all(
            "SELECT * FROM events INDEXED BY public_events_by_report
             WHERE game = ? AND report = ? AND audience = 0 ORDER BY seq LIMIT ? OFFSET ?",
            params![game, report, limit, offset],
        )?;
        Ok(stored.into_iter().map(|stored| stored.event).collect())
    }

    /// The latest events that `reader` may know, the newest first.
    pub fn latest_events(&mut self, reader: &Reader, limit: u32) -> Result<Vec<StoredEvent>> {
        self.all(
            "SELECT * FROM events WHERE game = ? AND (audience = 0 OR (audience & ? AND seq > ?))
             ORDER BY report DESC, seq DESC LIMIT ?",
            params![reader.game, bit(reader.seat), reader.closed_event, limit],
        )
    }

    pub fn fix_report(&mut self, game: &GameId, ending: &Ending, now: Time) -> Result<()> {
        self.run(
            "INSERT INTO reports (game, number, title, snapshot, ended_at) VALUES (?, ?, ?, ?, ?)",
            params![game, ending.report, ending.title, ending.snapshot, now],
        )
    }

    pub fn fixed_reports(
        &mut self,
        game: &GameId,
        numbers: &RangeInclusive<u32>,
    ) -> Result<Vec<ReportRecord>> {
        self.all(
            "SELECT number, title, ended_at FROM reports
             WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number",
            params![game, numbers.start(), numbers.end()],
        )
    }

    pub fn report_ending(&mut self, game: &GameId, report: u32) -> Result<Option<Ending>> {
        let found = self.optional(
            "SELECT title, snapshot FROM reports WHERE game = ? AND number = ?",
            params![game, report],
        )?;
        Ok(found.map(|(title, snapshot)| Ending {
            report,
            title,
            snapshot,
        }))
    }
}
