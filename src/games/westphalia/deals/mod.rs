//! Section 3: terms, what they do, and the offers that carry them.

mod bargain;
mod desk;
mod effect;
mod menu;
mod offer;
mod parse;
mod preview;
mod term;

pub(super) use bargain::{Handle, Reply};
pub use effect::{Draft, Flaw};
pub use offer::{Code, MAX_OFFERS, MAX_OPEN_OFFERS, MAX_TERMS, Offer};
pub(super) use parse::terms;
pub use term::{Good, MAX_PROMISE_CHARS, Pledge, Promise, Term};
