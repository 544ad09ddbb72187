//! Each visitor's own news, and what has happened to a seat since its last order.

use jiff::SignedDuration;

use crate::engine::Event;
use crate::service::accounts::access::Visitor;
use crate::service::error::{Error, Result};
use crate::service::game::catch_up::CatchUp;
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

pub struct News {
    /// The latest events that the visitor may know, the oldest first.
    pub items: Vec<NewsItem>,
    pub catch_up: CatchUp,
}

pub struct NewsItem {
    pub event: Event,
    pub at: Time,
    /// Whether it happened since the seat last looked.
    pub fresh: bool,
}

impl Reports<'_> {
    /// It counts as a look.
    pub async fn news(&self, visitor: &Visitor, game: &Overview) -> Result<News> {
        let mut tx = self.store.hold_reader().await?;
        let now = self.clock.now();
        let seen = match visitor.seat() {
            Some(seat) => tx.seen_by(visitor.game(), seat).await?,
            None => None,
        };
        let old = seen.as_ref().map_or(i64::MAX, |seen| last_old(seen, now));
        let events = tx
            .events_since(visitor.reader(), old, (FEWEST_NEWS, MOST_NEWS))
            .await?;
        let latest = events.first().map_or(0, |event| event.seq);
        let items = Vec::from_iter(events.into_iter().rev().map(|stored| NewsItem {
            fresh: stored.seq > old,
            at: stored.at,
            event: stored.event,
        }));
        let catch_up = catch_up(&mut tx, visitor, game, &items).await?;
        drop(tx);
        if let Some((seat, seen)) = visitor.seat().zip(seen)
            && (latest > seen.seen_event || time_away(&seen, now) > SEEN_EVERY)
        {
            let look = Look {
                game: visitor.game().clone(),
                seat,
                old_event: old,
                seen_event: latest,
                at: now,
            };
            // The page can be shown without it, as when the disk is full.
            let noted = self.writer.note_look(look).await;
            noted.unwrap_or_else(|error| Error::from(error).log());
        }
        Ok(News { items, catch_up })
    }

    /// What has happened to the visitor's seat since its last order.
    pub async fn catch_up(&self, visitor: &Visitor, game: &Overview) -> Result<CatchUp> {
        catch_up(&mut self.store.read(), visitor, game, &[]).await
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

/// It is empty for a visitor with no seat, and at a refereed table, whose page tells each order's
/// outcome. `news` often has all the events.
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
    if news.first().is_some_and(|oldest| oldest.at < from) {
        let since = news.iter().filter(|item| item.at >= from);
        let events = Vec::from_iter(since.map(|item| (item.at, &item.event)));
        return Ok(CatchUp::new(game, &events, given));
    }
    let stored = tx
        .events_from(visitor.reader(), from, MOST_SINCE_ORDER)
        .await?;
    let events = Vec::from_iter(stored.iter().rev().map(|it| (it.at, &it.event)));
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
