//! Reports, and each visitor's own news.

use std::ops::RangeInclusive;

use jiff::SignedDuration;

use super::dossier::Dossier;
use super::{Error, Office, Result, Seated, Time, Visitor};
use crate::engine::{Event, Report, Tone};
use crate::store::{SeatRecord, Tx};

/// Looks that are closer together than this are one visit, so a reload does not clear the news.
const ONE_VISIT: SignedDuration = SignedDuration::from_mins(15);
/// A look that shows nothing new is written down no more often than this.
const SEEN_EVERY: SignedDuration = SignedDuration::from_mins(5);
const MOST_NEWS: u32 = 80;
/// Old events make the news up to this many.
const FEWEST_NEWS: usize = 8;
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

pub struct NewsItem {
    pub event: Event,
    pub at: Time,
    /// Whether it happened since the seat last looked.
    pub fresh: bool,
}

impl Office {
    pub async fn reports(&self, visitor: &Visitor) -> Result<Vec<ReportEntry>> {
        let mut tx = self.store.read().await?;
        self.dossier(&mut tx, visitor.game())?
            .report_entries(&mut tx)
    }

    pub async fn reports_among(
        &self,
        visitor: &Visitor,
        numbers: RangeInclusive<u32>,
    ) -> Result<Vec<ReportEntry>> {
        let mut tx = self.store.read().await?;
        self.dossier(&mut tx, visitor.game())?
            .report_entries_among(&mut tx, numbers)
    }

    /// A report is public, so it is the same for every visitor. Pages count from 1.
    pub async fn report(&self, visitor: &Visitor, number: u32, page: u32) -> Result<Report> {
        let mut tx = self.store.read().await?;
        self.dossier(&mut tx, visitor.game())?
            .report_page(&mut tx, number, page)
    }

    /// The latest events that the visitor may know, the oldest first. It counts as a look.
    pub async fn news(&self, visitor: &Visitor) -> Result<Vec<NewsItem>> {
        let mut tx = self.store.read().await?;
        let events = tx.latest_events(visitor.reader(), MOST_NEWS)?;
        let seats = tx.seats(visitor.game())?;
        drop(tx);

        let mut old = i64::MAX;
        if let Ok(seated) = visitor.clone().seated()
            && let Some(before) = seats.get(seated.seat().index())
        {
            let latest = events.first().map_or(0, |event| event.seq);
            old = self.look(&seated, before, latest).await;
        }
        let news = events.into_iter().enumerate();
        let news = news.filter(|(index, event)| *index < FEWEST_NEWS || event.seq > old);
        let news = news.rev().map(|(_, stored)| NewsItem {
            fresh: stored.seq > old,
            at: stored.at,
            event: stored.event,
        });
        Ok(news.collect())
    }

    /// Of some news, the events that came of the latest order of the visitor's own hand.
    pub async fn outcome(&self, visitor: &Visitor, news: &[NewsItem]) -> Result<Vec<Event>> {
        let Some(seat) = visitor.seat() else {
            return Ok(Vec::new());
        };
        let mut tx = self.store.read().await?;
        // All that one write brings about bears its time.
        let given = tx.last_order_at(visitor.game(), seat)?;
        let own = news.iter().filter(|it| it.fresh && Some(it.at) == given);
        Ok(own.map(|item| item.event.clone()).collect())
    }

    /// Notes that the seat has seen up to the event `latest`, and returns the last that is old.
    async fn look(&self, seated: &Seated, before: &SeatRecord, latest: i64) -> i64 {
        let now = self.now();
        let away = before.seen_at.map_or(SignedDuration::MAX, |at| now - at);
        let old = if away > ONE_VISIT {
            before.seen_event
        } else {
            before.old_event
        };
        if latest > before.seen_event || away > SEEN_EVERY {
            self.jot(|tx| tx.note_look(seated.game(), seated.seat(), (old, latest), now))
                .await;
        }
        old
    }
}

impl Dossier {
    pub fn report_entries(&self, tx: &mut Tx) -> Result<Vec<ReportEntry>> {
        self.report_entries_among(tx, 1..=u32::MAX)
    }

    fn report_entries_among(
        &self,
        tx: &mut Tx,
        numbers: RangeInclusive<u32>,
    ) -> Result<Vec<ReportEntry>> {
        let fixed = tx
            .fixed_reports(self.id(), &numbers)?
            .into_iter()
            .map(|report| ReportEntry {
                number: report.number,
                title: report.title,
                ended_at: Some(report.ended_at),
            });
        let mut entries: Vec<_> = fixed.collect();
        let last_fixed = entries.last().map_or(0, |entry| entry.number);
        let under_way = (self.game.as_ref())
            .filter(|game| game.report() > last_fixed && numbers.contains(&game.report()));
        entries.extend(under_way.map(|game| ReportEntry {
            number: game.report(),
            title: game.view(None).phase().title,
            ended_at: None,
        }));
        Ok(entries)
    }

    /// Its first page, which is what mail, feeds and forums carry.
    pub fn report(&self, tx: &mut Tx, number: u32) -> Result<Report> {
        self.report_page(tx, number, 1)
    }

    fn report_page(&self, tx: &mut Tx, number: u32, page: u32) -> Result<Report> {
        let (title, fixed, view) = match (tx.report_ending(self.id(), number)?, &self.game) {
            (Some(ending), _) => (
                ending.title,
                true,
                self.restore(&ending.snapshot)?.view(None),
            ),
            (None, Some(game)) if game.report() == number => {
                let view = game.view(None);
                (view.phase().title, false, view)
            }
            (None, _) => return Err(Error::NotFound("report")),
        };
        let pages = tx
            .report_length(self.id(), number)?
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
            events: self.page_events(tx, number, page)?,
            view,
        })
    }

    fn page_events(&self, tx: &mut Tx, report: u32, page: u32) -> Result<Vec<Event>> {
        let (start, end) = ((page - 1) * PAGE_EVENTS, page * PAGE_EVENTS);
        let first = start.saturating_sub(MOST_CARRIED);
        let mut events = tx.some_report_events(self.id(), report, (first, end + 1 - first))?;
        events.truncate(break_before(&events, (end - first) as usize));
        Ok(events.split_off(break_before(&events, (start - first) as usize)))
    }
}

/// Where a page breaks that would break at `index`: at the sentence that opens any list there.
fn break_before(events: &[Event], index: usize) -> usize {
    let earliest = index.saturating_sub(MOST_CARRIED as usize);
    let opens = |&at: &usize| events.get(at).is_none_or(|event| event.tone != Tone::Item);
    let found = (earliest..=index).rev().find(opens);
    found.unwrap_or(index).min(events.len())
}
