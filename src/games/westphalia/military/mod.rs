//! Section 4, the military phase. What is legal is asked of a [`Situation`](super::Situation);
//! `turn` and `clash` are the referee's part.

mod battle;
mod clash;
mod interception;
mod movement;
mod news;
pub mod prompts;
mod retreat;
mod routes;
mod turn;

pub use battle::{Odds, Outcome, Side, TwoDice, odds};
pub use clash::{avoid, battle, choose_retreat};
pub use interception::interceptors;
pub use movement::{Barrier, NoClaim, barrier, defender, routes_of, victims};
pub use news::News;
pub use retreat::{Retreats, nearest_home, refuges, retreats_of};
pub use routes::Routes;
pub use turn::{
    activate, announce_claim, begin, halt, march, play_on, settle_interception, take_spoils,
};
