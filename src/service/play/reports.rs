//! Reports, and each visitor's own news.

use std::ops::RangeInclusive;

use jiff::SignedDuration;

use crate::engine::{Event, Report, Tone};
use crate::service::accounts::access::Visitor;
use crate::service::error::{Error, Result};
use crate::service::game::catch_up::CatchUp;
use crate::service::game::loaded::LoadedGame;
use crate::service::game::overview::Overview;
use crate::service::handles::Reports;
use crate::store::{Look, Seen, Status, Time, Tx};

/// Looks that are closer together than this are one visit, so a reload does not clear the news.
const ONE_VISIT: SignedDuration = SignedDuration::from_mins(15);
/// A look that shows nothing new is written down no more often than this.
const SEEN_EVERY: SignedDuration = SignedDuration::from_mins(5);
const MOST_NEWS: u32 = 80;
/// More than a whole turn of the longest game brings.
const MOST_SINCE_ORDER: u32 = 600;
/// Old events make the news up to this many.
const FEWEST_NEWS: u32 = 8;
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

    /// The latest events that the visitor may know, the oldest first. It counts as a look.
    pub async fn news(&self, visitor: &Visitor) -> Result<Vec<NewsItem>> {
        let mut tx = self.store.hold_reader().await?;
        let (game, now) = (visitor.game(), self.clock.now());
        let seen = match visitor.seat() {
            Some(seat) => tx.seen(game).await?.into_iter().nth(seat.index()),
            None => None,
        };
        let old = seen.as_ref().map_or(i64::MAX, |seen| last_old(seen, now));
        let events = tx
            .events_since(visitor.reader(), old, (FEWEST_NEWS, MOST_NEWS))
            .await?;
        drop(tx);
        let latest = events.first().map_or(0, |event| event.seq);
        if let Some((seat, seen)) = visitor.seat().zip(seen)
            && (latest > seen.seen_event || time_away(&seen, now) > SEEN_EVERY)
        {
            let look = Look {
                game: game.clone(),
                seat,
                old_event: old,
                seen_event: latest,
                at: now,
            };
            // The page can be shown without it, as when the disk is full.
            let noted = self.writer.note_look(look).await;
            noted.unwrap_or_else(|error| Error::from(error).log());
        }
        let news = events.into_iter().rev().map(|stored| NewsItem {
            fresh: stored.seq > old,
            at: stored.at,
            event: stored.event,
        });
        Ok(news.collect())
    }

    /// What has happened to the visitor's seat since its last order. `news` often has all the events.
    pub async fn catch_up(
        &self,
        visitor: &Visitor,
        game: &Overview,
        news: &[NewsItem],
    ) -> Result<CatchUp> {
        catch_up(&mut self.store.read(), visitor, game, news).await
    }

    /// Of some news, the events that came of the latest order of the visitor's own hand.
    pub async fn outcome(&self, visitor: &Visitor, news: &[NewsItem]) -> Result<Vec<Event>> {
        let Some(seat) = visitor.seat() else {
            return Ok(Vec::new());
        };
        let mut tx = self.store.read();
        // All that one write brings about bears its time.
        let given = tx.last_order_at(visitor.game(), seat).await?;
        let own = news.iter().filter(|it| it.fresh && Some(it.at) == given);
        Ok(own.map(|item| item.event.clone()).collect())
    }
}

/// It is empty for a visitor with no seat, and at a refereed table, whose page tells each order's outcome.
pub async fn catch_up(
    tx: &mut Tx,
    visitor: &Visitor,
    game: &Overview,
    news: &[NewsItem],
) -> Result<CatchUp> {
    let Some(seat) = game
        .seat
        .filter(|_| game.edition().is_none() && game.status != Status::Finished)
    else {
        return Ok(CatchUp::default());
    };
    let given = tx.last_order_at(visitor.game(), seat).await?;
    let from = given.unwrap_or_default();
    let events = if news.first().is_some_and(|oldest| oldest.at < from) {
        let since = news.iter().filter(|item| item.at >= from);
        Vec::from_iter(since.map(|item| (item.at, item.event.clone())))
    } else {
        let stored = tx
            .events_from(visitor.reader(), from, MOST_SINCE_ORDER)
            .await?;
        Vec::from_iter(stored.into_iter().rev().map(|it| (it.at, it.event)))
    };
    Ok(CatchUp::new(game, &events, given))
}

/// The last event that is no longer news to a seat.
fn last_old(seen: &Seen, now: Time) -> i64 {
    if time_away(seen, now) > ONE_VISIT {
        seen.seen_event
    } else {
        seen.old_event
    }
}

fn time_away(seen: &Seen, now: Time) -> SignedDuration {
    seen.seen_at.map_or(SignedDuration::MAX, |at| now - at)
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
