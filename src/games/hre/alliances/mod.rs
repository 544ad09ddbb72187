//! Section 5: the pause for alliances, its deals, and the electors' votes.
//!
//! `draft` and `congress` say what is legal and what it would come to, from the public position.
//! `pause`, `bargain` and `ballot` are the referee's part; `prompts`, `view`, `menu` and `preview`
//! a player's. The engine keeps the offers.

mod ballot;
mod bargain;
mod congress;
mod draft;
mod error;
mod menu;
mod news;
mod order;
mod pause;
mod preview;
mod prompts;
mod term;
#[cfg(test)]
mod tests;
mod view;

pub use congress::{Ballot, Congress, Decree, Figures, Motion};
pub use draft::Draft;
pub use error::AllianceError;
pub use news::News;
pub use order::{Order, RULE, VERBS, parse};
pub use prompts::{prompts, task, title};
pub use term::{Good, Term};
pub use view::deals;

pub type Offer = crate::engine::offers::Proposal<Term>;
pub type Offers = crate::engine::offers::Offers<Term>;
