//! Section 3: terms, what they do, and the offers that carry them.

mod effect;
mod offer;
mod term;

pub use effect::{Draft, Flaw};
pub use offer::{Code, MAX_OFFERS, MAX_OPEN_OFFERS, MAX_TERMS, Offer};
pub use term::{Good, MAX_PROMISE_CHARS, Pledge, Promise, Term};
