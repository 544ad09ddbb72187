//! A game between random bots, which a property can stop, copy and meddle with.

use std::sync::Arc;

use chancery::engine::bot::{self, Style};
use chancery::engine::{
    Applied, Author, Chance, Entry, Game, Refusal, Ruleset, Seat, Secret, Seed,
};

pub struct Table {
    pub ruleset: Arc<dyn Ruleset>,
    pub seed: Seed,
    pub game: Box<dyn Game>,
    /// Makes the bots' choices and the property's.
    pub chance: Chance,
}

/// What one seat sends.
#[derive(Clone, Debug)]
pub struct Order {
    pub seat: Seat,
    pub text: String,
}

impl Order {
    pub fn new(seat: Seat, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { seat, text }
    }

    pub fn entry(&self) -> Entry {
        Entry::Orders {
            seat: self.seat,
            by: Author::Player,
            text: self.text.clone(),
        }
    }
}

impl Table {
    pub fn new(ruleset: &Arc<dyn Ruleset>, number: u64) -> Self {
        let seed = Secret(number.to_string()).seed([]);
        Self {
            ruleset: Arc::clone(ruleset),
            seed,
            game: ruleset.start(seed).0,
            chance: seed.stream("properties"),
        }
    }

    /// A copy of the game as it stands, made as the store would make it.
    pub fn fork(&self) -> Self {
        self.restore(&self.game.snapshot())
    }

    pub fn restore(&self, snapshot: &str) -> Self {
        Self {
            ruleset: Arc::clone(&self.ruleset),
            seed: self.seed,
            game: self.ruleset.restore(self.seed, snapshot).unwrap(),
            chance: self.seed.stream(snapshot),
        }
    }

    pub fn seats(&self) -> Vec<Seat> {
        self.ruleset.seats().iter().map(|info| info.seat).collect()
    }

    /// The public, then each seat.
    pub fn readers(&self) -> Vec<Option<Seat>> {
        let seats = self.seats().into_iter().map(Some);
        std::iter::once(None).chain(seats).collect()
    }

    pub fn any_seat(&mut self) -> Seat {
        let seats = self.seats();
        *self.chance.pick(&seats).unwrap()
    }

    /// What some seat's random bot would send now, until the game is over.
    pub fn next_order(&mut self) -> Option<Order> {
        self.next_order_by(Style::Random)
    }

    pub fn next_order_by(&mut self, style: Style) -> Option<Order> {
        if self.game.progress().winners.is_some() {
            return None;
        }
        let mut seats = self.seats();
        seats.rotate_left(self.any_seat().index());
        let order = seats.into_iter().find_map(|seat| {
            let (view, seats) = (self.game.view(Some(seat)), self.ruleset.seats());
            let text = style.orders(&*view, seat, seats, &mut self.chance)?;
            Some(Order { seat, text })
        });
        Some(order.expect("somebody can act until the game is over"))
    }

    /// An offer that only its parties will see, if `seat` can make one now.
    pub fn private_offer(&mut self, seat: Seat) -> Option<Order> {
        let view = self.game.view(Some(seat));
        let deals = view.deals().filter(|deals| deals.open().is_ok())?;
        let text = bot::any_offer(deals, seat, self.ruleset.seats(), &mut self.chance)?;
        Some(Order::new(seat, text.replace("offer public ", "offer ")))
    }

    pub fn try_to(&mut self, order: &Order) -> Result<Applied, Refusal> {
        self.game.apply(&order.entry())
    }

    #[track_caller]
    pub fn give(&mut self, order: &Order) -> Applied {
        match self.try_to(order) {
            Ok(applied) => applied,
            Err(refusal) => panic!("{order:?} was refused: {refusal}"),
        }
    }

    pub fn take_back(&mut self, seat: Seat) -> Result<Applied, Refusal> {
        self.game.apply(&Entry::TakeBack { seat })
    }

    /// Plays to the end, showing `visit` each position and the order that will be given in it.
    pub fn play(&mut self, mut visit: impl FnMut(&mut Self, &Order)) {
        while let Some(order) = self.next_order() {
            visit(self, &order);
            self.give(&order);
        }
    }
}
