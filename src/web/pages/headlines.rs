//! The news that concerns one seat, which stands at the top of its page until its next order.

use crate::engine::{Audience, Event, Prose, Seat, Span, Tone, list};
use crate::prose;

/// As many as leave room for the question on a phone's first screen.
const MOST_SHOWN: usize = 3;

/// Each list has the oldest first.
#[derive(Default)]
pub struct Headlines {
    pub shown: Vec<Prose>,
    pub folded: Vec<Prose>,
}

impl Headlines {
    /// The page says `elsewhere` in another place. Of too many, bad news and then the latest is shown.
    pub fn new(seat: Seat, events: &[Event], elsewhere: Option<&str>) -> Self {
        let stories = events.chunk_by(|_, next| next.tone == Tone::Item);
        let all = stories.filter_map(|story| headline(seat, story));
        let mut all: Vec<_> = all
            .filter(|it| Some(&*it.to_string()) != elsewhere)
            .enumerate()
            .collect();
        all.sort_by_key(|(_, prose)| prose.0.iter().any(|span| matches!(span, Span::Bad(_))));
        let shown = all.split_off(all.len().saturating_sub(MOST_SHOWN));
        let [shown, folded] = [shown, all].map(|mut some| {
            some.sort_by_key(|(index, _)| *index);
            some.into_iter().map(|(_, prose)| prose).collect()
        });
        Self { shown, folded }
    }

    /// The fold's label, which names whatever has gone badly in it.
    pub fn fold_label(&self) -> String {
        let spans = self.folded.iter().flat_map(|prose| &prose.0);
        let bad = list(
            spans.filter_map(|span| match span {
                Span::Bad(words) => Some(words),
                _ => None,
            }),
            "and",
        );
        let label = format!("{} more since your last order", self.folded.len());
        if bad.is_empty() {
            label
        } else {
            format!("{label}, with bad news of {bad}")
        }
    }
}

/// A headline with those items of its list that name the seat, if any of it is the seat's affair.
fn headline(seat: Seat, story: &[Event]) -> Option<Prose> {
    let (head, items) = story
        .split_first()
        .filter(|(it, _)| it.tone == Tone::Headline)?;
    let names = |event: &&Event| {
        let mut spans = event.prose.0.iter();
        spans.any(|span| matches!(span, Span::Seat(named, _) if *named == seat))
    };
    let mut own = items.iter().filter(names).peekable();
    let concerns = head.audience == Audience::seat(seat) || names(&head) || own.peek().is_some();
    concerns.then(|| {
        own.fold(head.prose.clone(), |all, item| {
            prose![all, " ", item.prose.clone()]
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ME: Seat = Seat(0);

    fn event(tone: Tone, seat: Seat, words: impl Into<Prose>) -> Event {
        let prose = prose![Span::Seat(seat, String::new()), words];
        Event {
            report: 1,
            audience: Audience::Public,
            tone,
            prose,
        }
    }

    fn words(list: &[Prose]) -> Vec<String> {
        list.iter().map(Prose::to_string).collect()
    }

    #[test]
    fn a_headline_comes_with_the_items_that_name_the_reader() {
        let events = [
            event(Tone::Headline, Seat(1), "Battle."),
            event(Tone::News, ME, "March."),
            event(Tone::Item, ME, "Stragglers."),
            event(Tone::Headline, Seat(1), "Plague."),
            event(Tone::Item, Seat(1), "Theirs."),
            event(Tone::Item, ME, "Mine."),
        ];
        assert_eq!(
            words(&Headlines::new(ME, &events, None).shown),
            ["Plague. Mine."]
        );
    }

    #[test]
    fn a_fold_names_the_losses_in_it() {
        let losses = ["Mainz", "Trier", "Metz", "Toul"]
            .map(|it| event(Tone::Headline, ME, Span::Bad(it.into())));
        assert_eq!(
            Headlines::new(ME, &losses, None).fold_label(),
            "1 more since your last order, with bad news of Mainz"
        );
    }

    #[test]
    fn a_loss_is_not_folded_away_for_later_news() {
        let loss = event(Tone::Headline, ME, Span::Bad("Loss".into()));
        let later = (1..=4).map(|number| event(Tone::Headline, ME, number));
        let headlines = Headlines::new(ME, &Vec::from_iter([loss].into_iter().chain(later)), None);
        assert_eq!(words(&headlines.shown), ["Loss", "3", "4"]);
        assert_eq!(words(&headlines.folded), ["1", "2"]);
    }
}
