//! Section 3: terms, what they do, and the offers that carry them.
//!
//! `draft` says what terms come to, from the public position. `bargain` is the referee's part;
//! `view`, `menu` and `preview` a player's. The engine keeps the offers.
//!
//! It calls `diplomacy` when a deal undoes an answer, and `forecast` for previews, and `bot` for its prices.

mod bargain;
mod draft;
mod error;
mod menu;
mod news;
mod order;
mod preview;
mod term;
mod view;

pub use bargain::{offer, parties};
pub use draft::{Draft, after};
pub use error::{DealError, TermError};
pub use news::News;
pub(super) use order::terms;
pub use term::{Good, Pledge, Promise, Term, good};

pub type Offer = crate::engine::offers::Proposal<Term>;
pub type Offers = crate::engine::offers::Offers<Term>;
