//! Section 3: terms, what they do, and the offers that carry them.

mod bargain;
mod effect;
mod error;
mod menu;
mod news;
mod parse;
mod preview;
mod term;
mod view;

pub use effect::{Draft, Flaw};
pub use news::News;
pub(super) use parse::terms;
pub use term::{Good, Pledge, Promise, Term};

pub type Offer = crate::engine::offers::Proposal<Term>;
pub type Offers = crate::engine::offers::Offers<Term>;
