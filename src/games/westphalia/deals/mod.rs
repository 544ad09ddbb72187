//! Section 3: terms, what they do, and the offers that carry them.

mod bargain;
mod draft;
mod error;
mod menu;
mod news;
mod order;
mod preview;
mod term;
mod view;

pub use bargain::offer;
pub use draft::{Draft, Flaw, after};
pub use news::News;
pub(super) use order::terms;
pub use term::{Good, Pledge, Promise, Term};

pub type Offer = crate::engine::offers::Proposal<Term>;
pub type Offers = crate::engine::offers::Offers<Term>;
