//! Bargaining, as any game with deals presents it.
//!
//! The order text is the same in every such game: `offer TERM; TERM`, `offer public TERM; TERM`,
//! `accept CODE`, `decline CODE` and `withdraw CODE`. A counter-offer is a `decline` and an `offer`
//! sent together.

use serde::{Deserialize, Serialize};

use super::{Answer, Prose, Refusal, Seat, Seats};

/// The offers and possible deals of one viewer.
pub trait Deals: Sync {
    /// Whether the viewer may make an offer now.
    fn open(&self) -> Result<(), Refusal>;

    /// The open offers that the viewer may see, oldest first.
    fn offers(&self) -> Vec<Offer>;

    /// The code and the proposer of each that waits for `seat`. Every write asks, so it
    /// leaves out the offers' effects.
    fn unanswered(&self, seat: Seat) -> Vec<(String, Seat)>;

    /// Checks terms, joined by `;`, as if the viewer offered them, and says what they would do.
    ///
    /// A draft may still lack its second party.
    fn preview(&self, draft: &str) -> Result<Deal, Refusal>;

    /// Reads terms, whether or not they could take effect now.
    fn read(&self, draft: &str) -> Result<Vec<Term>, Refusal>;

    /// What a sensible bot in the viewer's seat answers when `asker` asks what terms would cost.
    fn quote(&self, draft: &str, asker: Seat) -> Quote;

    /// What such a bot says as it declines an open offer, or counters it.
    fn objection(&self, code: &str) -> Option<String>;

    /// The terms that could follow `draft`, in which `giver` gives or promises something to
    /// `taker`. Every way of filling them in is legal.
    fn gifts(&self, draft: &str, giver: Seat, taker: Seat) -> Vec<Answer>;

    /// Likewise, the terms that the two would agree on together, such as a truce.
    fn pacts(&self, draft: &str, one: Seat, other: Seat) -> Vec<Answer>;
}

/// A deal that waits for its parties.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub code: String,
    pub proposer: Seat,
    pub accepted: Seats,
    pub public: bool,
    pub deal: Deal,
}

impl Offer {
    /// Whether `seat` is a party that has yet to answer.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.deal.parties.contains(seat) && !self.accepted.contains(seat)
    }
}

/// A list of terms, and what they come to.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    pub parties: Seats,
    pub terms: Vec<Term>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// The term as order text.
    pub text: String,
    pub prose: Prose,
}

/// A bot's price. It rests on nothing but what its hearer knows too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote {
    /// The terms that it would offer, as order text. `None` if it has no price.
    pub terms: Option<String>,
    /// A sentence or two, in the first person.
    pub reason: String,
}

/// What a deal means for one party, as far as the viewer can tell.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub seat: Seat,
    pub gains: Vec<String>,
    pub loses: Vec<String>,
    /// What becomes of where it is heading and of its chance, in whole sentences.
    pub outlook: String,
}

impl Quote {
    /// A bot names its price for the same thing so often in a round, which ends any haggling between bots.
    pub const MOST: usize = 2;

    pub fn no_price(reason: impl Into<String>) -> Self {
        Self {
            terms: None,
            reason: reason.into(),
        }
    }

    pub fn impossible() -> Self {
        Self::no_price("I cannot do that.")
    }
}
