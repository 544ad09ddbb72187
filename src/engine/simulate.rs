//! Whole games between bots, in memory.

use std::collections::BTreeMap;

use super::bot::Style;
use super::context::Logged;
use super::dice::Source;
use super::standing::{self, Book, GameInPlay, IfRefused};
use super::{Context, Progress, Refusal, Rules, Seat, Seats, Seed, View, Viewer, orders};

/// A game that takes more orders than this is going round in circles.
pub(super) const MAX_ORDERS: u32 = 100_000;

/// Whether sensible bots leave standing orders and plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandingOrders {
    Used,
    /// `standing routine`, and no other.
    Routine,
    Unused,
}

/// How one game went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub orders: u32,
    /// How often the game stood still for a new set of answers. A question that standing orders
    /// answer wholly is no wait.
    pub waits: u32,
    /// How often each thing that the game counts happened.
    pub events: BTreeMap<&'static str, u32>,
    pub winners: Seats,
}

/// An error in the rules or in a bot.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{seat}'s bot gave “{text}”, which was refused: {refusal}")]
    Refused {
        seat: String,
        text: String,
        refusal: Box<Refusal>,
    },
    #[error("after “{text}”: {invariant}")]
    Broken { text: String, invariant: String },
    #[error("nobody can act after {0} orders, but the game is not over")]
    DeadEnd(u32),
    #[error("the game did not end in {MAX_ORDERS} orders")]
    Endless,
}

/// A game between bots.
struct Match<'a, R: Rules> {
    rules: &'a R,
    source: Source,
    state: R::State,
    books: Vec<Book>,
    tally: Tally,
    broken: Option<Failure>,
}

/// `bots` has a style for each seat, and starts again if it runs out.
pub(super) fn play<R: Rules>(
    rules: &R,
    seed: Seed,
    bots: &[Style],
    standing: StandingOrders,
) -> Result<Tally, Failure> {
    let (mut game, mut chance) = (Match::new(rules, seed), seed.stream("bots"));
    let seats = rules.seats();
    let mut turns = seats.iter().zip(bots.iter().cycle()).cycle();
    if standing == StandingOrders::Routine {
        game.books.iter_mut().for_each(Book::adopt_routine);
    }
    let mut question = None;
    for _ in 0..MAX_ORDERS {
        standing::answer_all(&mut game);
        if let Some(failure) = game.broken {
            return Err(failure);
        }
        let progress = rules.progress(&game.state);
        if let Some(winners) = progress.winners {
            return Ok(Tally {
                winners,
                ..game.tally
            });
        }
        game.tally.waits +=
            u32::from(question.replace(progress.question) != Some(progress.question));
        let next = turns.by_ref().take(seats.len()).find_map(|(info, &style)| {
            let view = rules.view(&game.state, Viewer::Seat(info.seat));
            // A bot leaves standing orders only when a person would be at the table anyway.
            let prepares = (style, standing) == (Style::Sensible, StandingOrders::Used)
                && progress.awaiting.contains(info.seat);
            let text = match view.standing().filter(|_| prepares) {
                Some(standing) => standing.advice(&mut chance),
                None => style.orders(&view, info.seat, seats, &mut chance),
            };
            Some((info, text?, view))
        });
        let (info, text, view) = next.ok_or(Failure::DeadEnd(game.tally.orders))?;
        game.send(info.seat, &view, &text)
            .map_err(|refusal| Failure::Refused {
                seat: info.id.clone(),
                text,
                refusal: Box::new(refusal),
            })?;
    }
    Err(Failure::Endless)
}

impl<'a, R: Rules> Match<'a, R> {
    fn new(rules: &'a R, seed: Seed) -> Self {
        let mut source = Source::Seeded(seed);
        Self {
            rules,
            state: rules.start(&mut Context::new(&mut source)),
            source,
            books: vec![Book::default(); rules.seats().len()],
            tally: Tally {
                orders: 0,
                waits: 0,
                events: BTreeMap::new(),
                winners: Seats::NONE,
            },
            broken: None,
        }
    }

    fn send(&mut self, seat: Seat, view: &dyn View, text: &str) -> Result<(), Refusal> {
        let book = &mut self.books[seat.index()];
        book.tidy(view);
        let rest = book.amend(view, text)?;
        rest.text.map_or(Ok(()), |text| self.give(seat, &text))
    }
}

impl<R: Rules> GameInPlay for Match<'_, R> {
    fn progress(&self) -> Option<Progress> {
        self.broken
            .is_none()
            .then(|| self.rules.progress(&self.state))
    }

    fn view(&self, seat: Seat) -> Option<Box<dyn View>> {
        Some(Box::new(self.rules.view(&self.state, Viewer::Seat(seat))))
    }

    fn book(&mut self, seat: Seat) -> Option<&mut Book> {
        self.books.get_mut(seat.index())
    }

    fn give(&mut self, seat: Seat, order: &str) -> Result<(), Refusal> {
        let mut cx = Context::new(&mut self.source);
        self.state = orders::give(self.rules, &self.state, seat, order, &mut cx)?;
        self.tally.orders += 1;
        for logged in &cx.log {
            if let Logged::Event(_, event) = logged
                && let Some(kind) = R::counted_as(event)
            {
                *self.tally.events.entry(kind).or_default() += 1;
            }
        }
        if let Err(invariant) = self.rules.check(&self.state) {
            let text = order.to_owned();
            self.broken = Some(Failure::Broken { text, invariant });
        }
        Ok(())
    }

    fn tell(&mut self, _: Seat, fate: IfRefused, _: &str) {
        if fate == IfRefused::Stop {
            *self.tally.events.entry("stopped plans").or_default() += 1;
        }
    }
}
