//! Section 5: the alliance talks, its deals, and the electors' votes.
//!
//! `draft` and `electors` say what is legal and what it would come to, from the public position.
//! `talks`, `bargain` and `ballot` are the referee's part; `prompts`, `view`, `menu` and `preview`
//! a player's. The engine keeps the offers.
//! Of the other chapters it calls `scoring` and `forecast` for previews, `bot` for its prices,
//! and `war` for where a freed leader may go.

mod ballot;
mod bargain;
mod congress;
mod draft;
mod electors;
mod error;
mod menu;
mod news;
mod order;
mod preview;
mod prompts;
mod talks;
mod term;
#[cfg(test)]
mod tests;
mod view;

pub use bargain::after_offer;
pub use congress::{Ballot, Congress, Decree, Motion};
pub use draft::{Draft, after, homeward};
pub use electors::{caller, likely_vote, voters, votes};
pub use error::{AllianceError, RULE};
pub use news::News;
pub use order::{Order, VERBS, Vote, parse};
pub use prompts::{prompts, task, title};
pub use talks::{begin, carry_out};
pub use term::{Good, Term};

pub type Offer = crate::engine::offers::Proposal<Term>;
pub type Offers = crate::engine::offers::Offers<Term>;
