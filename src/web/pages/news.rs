//! The latest events on a game's page, and which of them are collapsed.

use crate::engine::{Event, Span, Tone};
use crate::service::NewsItem;

/// About this many events are shown unfolded.
const MOST_SHOWN: usize = 12;

pub struct RecentEvents {
    pub folded: Vec<Event>,
    pub shown: Vec<Event>,
    /// How many of the last events happened since the visitor last looked.
    pub fresh: usize,
}

impl RecentEvents {
    pub fn new(items: Vec<NewsItem>) -> Self {
        let fresh = items.iter().filter(|item| item.fresh).count();
        let mut folded: Vec<_> = items.into_iter().map(|item| abridged(item.event)).collect();
        let wanted = if fresh == 0 {
            MOST_SHOWN
        } else {
            fresh.min(MOST_SHOWN)
        };
        let start = folded.len().saturating_sub(wanted);
        // A list is never parted from the sentence that leads into it.
        let mut up_to_start = folded.iter().take(start + 1);
        let start = up_to_start.rposition(|event| event.tone != Tone::Item);
        let shown = folded.split_off(start.unwrap_or(0));
        Self {
            folded,
            shown,
            fresh,
        }
    }

    /// How many of the folded events the visitor has not seen.
    pub fn fresh_folded(&self) -> usize {
        self.fresh.saturating_sub(self.shown.len())
    }

    /// The latest news that matters, for a screen on which the rest is far below.
    /// With `this_phase`, it looks no further back than the last heading.
    pub fn highlight(&self, this_phase: bool) -> Option<&Event> {
        let fresh = self.shown.iter().rev().take(self.fresh);
        let mut fresh = fresh.take_while(|event| !(this_phase && event.tone == Tone::Heading));
        // What came before a taking back may no longer be so.
        let standing = fresh.clone().take_while(|event| !event.is_take_back());
        let latest = |tone| standing.clone().find(|event| event.tone == tone);
        latest(Tone::Headline)
            .or_else(|| latest(Tone::News))
            .or_else(|| fresh.find(|event| event.is_take_back()))
    }
}

/// Of several diagrams the news keeps the last. The report has them all.
fn abridged(mut event: Event) -> Event {
    let mut left = event.prose.diagrams().len();
    event.prose.0.retain(|span| {
        let is_diagram = matches!(span, Span::Diagram(_));
        left -= usize::from(is_diagram);
        !is_diagram || left == 0
    });
    event
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Audience;
    use crate::service::Time;

    fn items(count: usize, tone: Tone, fresh: bool) -> impl Iterator<Item = NewsItem> {
        (0..count).map(move |number| NewsItem {
            event: Event {
                report: 1,
                audience: Audience::Public,
                tone,
                prose: number.into(),
            },
            at: Time::default(),
            fresh,
        })
    }

    #[test]
    fn the_highlight_is_the_chief_news_since_the_last_taking_back() {
        let back = (Tone::Aside, "Spain took back its last order.");
        let (battle, march) = ((Tone::Headline, "A battle."), (Tone::News, "A march."));
        for (events, expected) in [
            (&[battle, march][..], battle),
            (&[battle, back], back),
            (&[march, back], back),
            (&[battle, back, march], march),
            (&[back, battle, march], battle),
        ] {
            let told = items(events.len(), Tone::News, true).zip(events);
            let told = told.map(|(mut item, &(tone, text))| {
                (item.event.tone, item.event.prose) = (tone, text.into());
                item
            });
            let news = RecentEvents::new(told.collect());
            assert_eq!(news.highlight(false).unwrap().prose, expected.1.into());
        }
    }

    #[test]
    fn what_was_seen_before_is_folded_away() {
        let news = RecentEvents::new(
            items(5, Tone::News, false)
                .chain(items(2, Tone::News, true))
                .collect(),
        );
        assert_eq!(
            (news.folded.len(), news.shown.len(), news.fresh_folded()),
            (5, 2, 0)
        );
    }

    #[test]
    fn a_long_list_is_shown_with_the_sentence_that_leads_into_it() {
        let news = RecentEvents::new(
            items(3, Tone::News, true)
                .chain(items(20, Tone::Item, true))
                .collect(),
        );
        assert_eq!((news.shown.len(), news.fresh_folded()), (21, 2));
    }
}
