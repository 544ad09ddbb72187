//! A game's reports.

use std::ops::RangeInclusive;

use crate::engine::{Event, Report, Tone};
use crate::service::accounts::access::Visitor;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::handles::Reports;
use crate::store::{Time, Tx};

/// A page of a report holds about this many events, so that no channel reads or sends more at once.
const PAGE_EVENTS: u32 = 500;
/// A page begins up to this many events early, so as not to part a list from its opening sentence.
const MOST_CARRIED: u32 = 50;

/// A line in the list of a game's reports.
pub struct ReportEntry {
    pub number: u32,
    pub title: String,
    /// `None` while its phase is under way.
    pub ended_at: Option<Time>,
}

impl Reports<'_> {
    pub async fn list(&self, visitor: &Visitor) -> Result<Vec<ReportEntry>> {
        self.list_among(visitor, 1..=u32::MAX).await
    }

    pub async fn list_among(
        &self,
        visitor: &Visitor,
        numbers: RangeInclusive<u32>,
    ) -> Result<Vec<ReportEntry>> {
        let mut tx = self.store.read();
        let loaded = self.live.load(self.store, &mut tx, visitor.game()).await?;
        report_entries_among(&loaded, &mut tx, numbers).await
    }

    /// A report is public, so it is the same for every visitor. Pages count from 1.
    pub async fn page(&self, visitor: &Visitor, number: u32, page: u32) -> Result<Report> {
        let mut tx = self.store.read();
        let loaded = self.live.load(self.store, &mut tx, visitor.game()).await?;
        report_page(&loaded, &mut tx, number, page).await
    }
}

pub async fn report_entries(loaded: &LoadedGame, tx: &mut Tx) -> Result<Vec<ReportEntry>> {
    report_entries_among(loaded, tx, 1..=u32::MAX).await
}

async fn report_entries_among(
    loaded: &LoadedGame,
    tx: &mut Tx,
    numbers: RangeInclusive<u32>,
) -> Result<Vec<ReportEntry>> {
    let fixed = tx
        .fixed_reports(loaded.id(), &numbers)
        .await?
        .into_iter()
        .map(|report| ReportEntry {
            number: report.number,
            title: report.title,
            ended_at: Some(report.ended_at),
        });
    let mut entries: Vec<_> = fixed.collect();
    let last_fixed = entries.last().map_or(0, |entry| entry.number);
    let under_way = (loaded.game.as_ref())
        .filter(|game| game.report() > last_fixed && numbers.contains(&game.report()));
    entries.extend(under_way.map(|game| ReportEntry {
        number: game.report(),
        title: game.view(None).phase().title,
        ended_at: None,
    }));
    Ok(entries)
}

/// Its first page, which is what mail, feeds and forums carry.
pub async fn report(loaded: &LoadedGame, tx: &mut Tx, number: u32) -> Result<Report> {
    report_page(loaded, tx, number, 1).await
}

async fn report_page(loaded: &LoadedGame, tx: &mut Tx, number: u32, page: u32) -> Result<Report> {
    let (title, fixed, mut view) =
        match (tx.report_ending(loaded.id(), number).await?, &loaded.game) {
            (Some(ending), _) => (
                ending.title,
                true,
                loaded.restore(&ending.snapshot)?.view(None),
            ),
            (None, Some(game)) if game.report() == number => {
                let view = game.view(None);
                (view.phase().title, false, view)
            }
            (None, _) => return Err(Error::NotFound("report")),
        };
    // A report goes to forums and stays there, so it names no chance that a host may yet hide.
    view.hide_chances();
    let pages = tx
        .report_length(loaded.id(), number)
        .await?
        .div_ceil(PAGE_EVENTS)
        .max(1);
    if !(1..=pages).contains(&page) {
        return Err(Error::NotFound("page of this report"));
    }
    Ok(Report {
        number,
        title,
        fixed,
        page,
        pages,
        events: page_events(loaded, tx, number, page).await?,
        view,
    })
}

async fn page_events(
    loaded: &LoadedGame,
    tx: &mut Tx,
    report: u32,
    page: u32,
) -> Result<Vec<Event>> {
    let (start, end) = ((page - 1) * PAGE_EVENTS, page * PAGE_EVENTS);
    let first = start.saturating_sub(MOST_CARRIED);
    let mut events = tx
        .some_report_events(loaded.id(), report, (first, end + 1 - first))
        .await?;
    events.truncate(break_before(&events, (end - first) as usize));
    Ok(events.split_off(break_before(&events, (start - first) as usize)))
}

/// Where a page breaks that would break at `index`: at the sentence that opens any list there.
fn break_before(events: &[Event], index: usize) -> usize {
    let earliest = index.saturating_sub(MOST_CARRIED as usize);
    let opens = |&at: &usize| events.get(at).is_none_or(|event| event.tone != Tone::Item);
    let found = (earliest..=index).rev().find(opens);
    found.unwrap_or(index).min(events.len())
}
