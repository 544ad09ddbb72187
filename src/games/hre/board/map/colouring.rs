//! How each layer colours a province. A pattern says whatever a colour does.

use crate::games::hre::board::colour;
use crate::games::hre::board::heraldry::wash;
use crate::games::hre::{Card, Faith, Situation, Status};

pub const FAITHS: [Faith; 4] = [
    Faith::Catholic,
    Faith::Lutheran,
    Faith::Calvinist,
    Faith::Muslim,
];
const BARE_PAPER: &str = "#f8f0d9";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Holder,
    Religion,
}

pub struct Colouring {
    pub tint: &'static str,
    /// Ids in `symbols.svg`, after `map-`.
    pub patterns: Vec<&'static str>,
    /// The colourist's band inside the border.
    pub band: Option<&'static str>,
}

impl Colouring {
    pub fn bare() -> Self {
        Self {
            tint: BARE_PAPER,
            patterns: Vec::new(),
            band: None,
        }
    }
}

impl Layer {
    pub fn colouring(self, now: Situation, card: Card) -> Colouring {
        match self {
            Self::Holder => by_holder(now, card),
            Self::Religion => by_faith(now.faiths(card)),
        }
    }
}

fn by_holder(now: Situation, card: Card) -> Colouring {
    let pattern = match now.realm.cards[card] {
        Status::Influenced(_) => Some("influenced"),
        Status::Conquered(_) => Some("conquered"),
        Status::Ceded(_) => Some("ceded"),
        Status::Controlled(_) | Status::Independent | Status::Removed => None,
    };
    let patron = now.patron_of(card);
    Colouring {
        tint: patron.map_or(BARE_PAPER, wash),
        patterns: Vec::from_iter(pattern),
        band: patron.map(colour),
    }
}

/// A mixed state has the tint of its first faith, striped with its second.
fn by_faith(faiths: &[Faith]) -> Colouring {
    let Some((first, others)) = faiths.split_first() else {
        return Colouring::bare();
    };
    Colouring {
        tint: tint(*first),
        patterns: others.iter().map(|faith| faith.name()).collect(),
        band: None,
    }
}

pub fn tint(faith: Faith) -> &'static str {
    match faith {
        Faith::Catholic => "#f6dfa0",
        Faith::Lutheran => "#c3d3ea",
        Faith::Calvinist => "#e3b3ae",
        Faith::Muslim => "#c2dab4",
    }
}
