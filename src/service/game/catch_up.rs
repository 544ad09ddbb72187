//! What has happened to one seat since its player's last order. Pages, mail and the API all open with it.

use super::overview::Overview;
use crate::engine::{Audience, Event, GainsAndLosses, Prose, Seat, Span, Tone, list, sentences};
use crate::prose;
use crate::store::Time;

/// As many stories, and as many letters, as leave room for the question on a phone's first screen.
const MOST_STORIES: usize = 3;
const ROOM: usize = 420;
/// Of the things gained, of those lost, and of the answers given in the player's name.
const MOST_NAMED: usize = 3;

/// Each list has the oldest first.
#[derive(Default)]
pub struct CatchUp {
    /// What came of the player's own last order.
    pub outcome: Option<Prose>,
    pub changes: GainsAndLosses,
    /// The chief news that concerns the seat, and the rest of it.
    pub headlines: Vec<Prose>,
    pub more: Vec<Prose>,
    /// What standing orders and defaults have answered in the player's name.
    pub answered: Vec<String>,
    pub plan_stopped: Option<String>,
}

impl CatchUp {
    /// `events` are those that the seat may know from `given`, the time of its last order, on.
    pub fn new(game: &Overview, events: &[(Time, &Event)], given: Option<Time>) -> Self {
        let (Some(seat), Some(play)) = (game.seat, &game.play) else {
            return Self::default();
        };
        let holdings = play
            .view
            .holdings(seat)
            .zip(play.earlier_holdings.as_deref());
        let changes = holdings
            .map(|(now, before)| now.since(before))
            .unwrap_or_default();
        Self::of(seat, changes, play.stopped(), events, given)
    }

    fn of(
        seat: Seat,
        changes: GainsAndLosses,
        stopped: Option<&str>,
        events: &[(Time, &Event)],
        given: Option<Time>,
    ) -> Self {
        let mut catch_up = Self {
            changes,
            answered: events
                .iter()
                .filter_map(|(_, event)| answer_in(event))
                .collect(),
            plan_stopped: stopped.map(str::to_owned),
            ..Self::default()
        };
        let stories = events.chunk_by(|_, (_, next)| next.tone == Tone::Item);
        let mut stories = Vec::from_iter(stories.filter_map(|events| Story::new(seat, events)));
        stories.retain(|it| Some(it.prose.to_string()) != catch_up.plan_stopped);

        // All that one write brings about bears its time, and the order itself comes first.
        let is_own = |it: &&Story| Some(it.at) == given && it.is_mine && it.tone != Tone::OnBehalf;
        let own = stories.iter().take_while(is_own).enumerate();
        let chief = own
            .max_by_key(|(index, it)| (it.tone == Tone::Headline, *index))
            .map(|(index, _)| index);
        catch_up.outcome = chief.map(|index| stories.remove(index).prose);
        stories.retain(|it| it.is_mine && it.tone == Tone::Headline);
        catch_up.share_room(stories.into_iter().map(|it| it.prose).collect());
        catch_up
    }

    /// The summary, a paragraph to a line, without [`more`](Self::more) and a plan's stopping.
    pub fn lines(&self) -> Vec<Prose> {
        let outcome = self
            .outcome
            .clone()
            .map(|it| prose!["Your last order: ", it]);
        let stories = outcome.into_iter().chain(self.headlines.iter().cloned());
        self.balance()
            .into_iter()
            .chain(stories)
            .chain(self.on_behalf())
            .collect()
    }

    /// It names whatever has gone badly among them.
    pub fn label_for_more(&self) -> String {
        let spans = self.more.iter().flat_map(|prose| &prose.0);
        let bad = spans.filter_map(|span| match span {
            Span::Bad(words) => Some(words),
            _ => None,
        });
        let label = format!("{} more about you", self.more.len());
        match list(bad, "and") {
            bad if bad.is_empty() => label,
            bad => format!("{label}, with bad news of {bad}"),
        }
    }

    /// Of too many headlines, bad news and then the latest is shown.
    fn share_room(&mut self, headlines: Vec<Prose>) {
        let mut ranked = Vec::from_iter(0..headlines.len());
        ranked.sort_by_key(|&index| {
            headlines[index]
                .0
                .iter()
                .any(|it| matches!(it, Span::Bad(_)))
        });
        let mut used: usize = self.lines().iter().map(Prose::bytes).sum();
        let fits = ranked
            .into_iter()
            .rev()
            .enumerate()
            .take_while(|&(rank, index)| {
                used += headlines[index].bytes();
                let stories = rank + usize::from(self.outcome.is_some());
                stories == 0 || (stories < MOST_STORIES && used <= ROOM)
            });
        let shown = Vec::from_iter(fits.map(|(_, index)| index));
        for (index, prose) in headlines.into_iter().enumerate() {
            if shown.contains(&index) {
                &mut self.headlines
            } else {
                &mut self.more
            }
            .push(prose);
        }
    }

    /// Such as "You lost Saxony. Debt 20 → 25."
    fn balance(&self) -> Option<Prose> {
        let GainsAndLosses {
            lead,
            gained,
            lost,
            shifts,
        } = &self.changes;
        let things = [
            ("You lost ", self.untold(lost), Span::Bad as fn(_) -> _),
            ("You gained ", self.untold(gained), Span::Good),
        ];
        let things = things
            .into_iter()
            .filter(|(_, things, _)| !things.is_empty());
        let mut parts = Vec::from_iter(
            things.map(|(verb, things, mark)| prose![verb, lead, mark(a_few(&things))]),
        );
        let figures = shifts.iter().map(|it| {
            let mark = if it.is_gain { Span::Good } else { Span::Bad };
            prose![
                format!("{} {} → ", it.figure, it.from),
                mark(it.to.to_string())
            ]
        });
        parts.extend((!shifts.is_empty()).then(|| Prose::list(figures, "and").capitalised()));
        (!parts.is_empty()).then(|| sentences(parts))
    }

    /// Those that no headline marks as good or bad news.
    fn untold(&self, things: &[String]) -> Vec<String> {
        let spans = self
            .outcome
            .iter()
            .chain(&self.headlines)
            .flat_map(|it| &it.0);
        let is_told = |thing: &&String| {
            spans.clone().any(|span| matches!(span, Span::Good(words) | Span::Bad(words) if words.contains(*thing)))
        };
        things.iter().filter(|it| !is_told(it)).cloned().collect()
    }

    fn on_behalf(&self) -> Option<Prose> {
        let mut answers: Vec<String> = Vec::new();
        for answer in self.answered.iter().rev().map(|it| format!("“{it}”")) {
            if !answers.contains(&answer) {
                answers.push(answer);
            }
        }
        (!answers.is_empty()).then(|| prose!["Answered in your name: ", a_few(&answers), "."])
    }
}

/// An event with those items of its list that name the seat.
struct Story {
    at: Time,
    tone: Tone,
    is_mine: bool,
    prose: Prose,
}

impl Story {
    fn new(seat: Seat, events: &[(Time, &Event)]) -> Option<Self> {
        let ((at, head), items) = events.split_first()?;
        let names = |event: &&Event| {
            event
                .prose
                .0
                .iter()
                .any(|span| matches!(span, Span::Seat(named, _) if *named == seat))
        };
        let own = Vec::from_iter(items.iter().map(|&(_, item)| item).filter(names));
        let is_private = head.audience != Audience::Public;
        let is_mine = is_private || names(head) || !own.is_empty();
        let mut prose = own.into_iter().fold(head.prose.clone(), |all, item| {
            prose![all, " ", item.prose.clone()]
        });
        prose.0.retain(|span| !matches!(span, Span::Diagram(_)));
        Some(Self {
            at: *at,
            tone: head.tone,
            is_mine,
            prose,
        })
    }
}

fn answer_in(event: &Event) -> Option<String> {
    let mut spans = event
        .prose
        .0
        .iter()
        .filter(|_| event.tone == Tone::OnBehalf);
    spans.find_map(|span| match span {
        Span::Strong(answer) => Some(answer.clone()),
        _ => None,
    })
}

fn a_few(things: &[String]) -> String {
    let named = if things.len() > MOST_NAMED + 1 {
        MOST_NAMED
    } else {
        things.len()
    };
    let rest = (named < things.len()).then(|| format!("{} more", things.len() - named));
    list(things[..named].iter().chain(&rest), "and")
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;
    use crate::engine::Part;

    const ME: Seat = Seat(0);

    fn event(tone: Tone, seat: Seat, words: impl Part) -> Event {
        let prose = prose![Span::Seat(seat, String::new()), words];
        Event {
            report: 1,
            audience: Audience::Public,
            tone,
            prose,
        }
    }

    /// The first `own` events came with the seat's last order.
    fn catch_up(own: usize, events: impl IntoIterator<Item = Event>) -> CatchUp {
        let at = |index| Time::default() + SignedDuration::from_secs(i64::from(index >= own));
        let events = Vec::from_iter(events);
        let events = Vec::from_iter((0..).map(at).zip(&events));
        CatchUp::of(
            ME,
            GainsAndLosses::default(),
            None,
            &events,
            Some(Time::default()),
        )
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
        assert_eq!(words(&catch_up(0, events).lines()), ["Plague. Mine."]);
    }

    #[test]
    fn a_fold_names_the_losses_in_it() {
        let losses = ["Mainz", "Trier", "Metz", "Toul"]
            .map(|it| event(Tone::Headline, ME, Span::Bad(it.into())));
        assert_eq!(
            catch_up(0, losses).label_for_more(),
            "1 more about you, with bad news of Mainz"
        );
    }

    #[test]
    fn a_loss_is_not_folded_away_for_later_news() {
        let loss = event(Tone::Headline, ME, Span::Bad("Loss".into()));
        let later = (1..=4).map(|number| event(Tone::Headline, ME, number));
        let summary = catch_up(0, [loss].into_iter().chain(later));
        assert_eq!(words(&summary.lines()), ["Loss", "3", "4"]);
        assert_eq!(words(&summary.more), ["1", "2"]);
    }

    #[test]
    fn the_result_of_ones_own_order_is_shown_however_much_follows() {
        let own = [
            event(Tone::News, ME, "March."),
            event(Tone::News, Seat(1), "A bot marches."),
        ];
        let later = (0..9).map(|_| event(Tone::Headline, ME, "x".repeat(ROOM)));
        let summary = catch_up(2, own.into_iter().chain(later));
        assert_eq!(
            (words(&summary.lines()), summary.more.len()),
            (vec!["Your last order: March.".to_owned()], 9)
        );
    }
}
