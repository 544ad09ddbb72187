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

pub use battle::{Odds, Outcome, Side, TwoDice};
pub use movement::{Barrier, NoClaim};
pub use news::News;
pub use retreat::Retreats;
pub use routes::Routes;
