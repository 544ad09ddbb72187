//! Section 4, the military phase.
//!
//! `movement`, `interception`, `battle` and `retreat` say what is legal and what it would come to,
//! from the public position. `turn` and `clash` are the referee's part.
//! Of the other chapters it knows only the pledges of `deals`, and `preview` asks `forecast`.

mod battle;
mod clash;
mod error;
mod interception;
mod movement;
mod news;
mod preview;
pub mod prompts;
mod retreat;
mod routes;
mod turn;

pub use battle::{Odds, Outcome, Side, TwoDice, odds};
pub use clash::{avoid, choose_retreat, fight};
pub use error::MilitaryError;
pub use interception::{guarded_from, interceptors};
pub use movement::{Barrier, NoClaim, barrier, defender, routes_of, victims};
pub use news::News;
pub use preview::weigh_claims;
pub use retreat::{Retreats, nearest_home, refuges, retreats_of};
pub use routes::Routes;
pub use turn::{
    activate, announce_claim, begin, halt, march, play_on, settle_interception, take_spoils,
};
