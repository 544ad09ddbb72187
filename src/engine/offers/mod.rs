//! Offers, for any game with deals: their codes, their limits, who sees them, and how they are
//! answered and lapse. A game brings its own terms, and says what they do.
//!
//! It calls no game: a game's referee implements [`Negotiation`], and calls it.

mod amount;
mod code;
mod error;
mod negotiation;
mod open_offers;
mod proposal;
mod record;
mod talk;
mod text;

pub use amount::{amount_in, with_amount};
pub use code::Code;
pub use error::OfferError;
pub use negotiation::{Lapse, Negotiation, OfferNews};
pub use open_offers::Offers;
pub use proposal::{Proposal, Reply};
pub use record::{Fate, OfferRecord, compared};
pub use talk::{MAX_NOTE_CHARS, Talk};
pub use text::{Handle, has_room, promise, terms};

/// The most terms in one offer.
pub const MAX_TERMS: usize = 20;
/// The longest promise in free words.
pub const MAX_PROMISE_CHARS: usize = 200;
/// The most offers that one seat can have open.
pub const MAX_OPEN_OFFERS: usize = 10;
/// The most offers that one seat can make in a round.
pub const MAX_OFFERS: usize = 40;
