//! Section 3: terms, what they do, and the offers that carry them.

mod bargain;
mod desk;
mod effect;
mod menu;
mod parse;
mod preview;
mod term;

pub use effect::{Draft, Flaw};
pub(super) use parse::terms;
pub use term::{Good, Pledge, Promise, Term};

pub type Offer = crate::engine::offers::Proposal<Term>;
pub type Offers = crate::engine::offers::Offers<Term>;
