//! Section 4, the military phase. What is legal is asked of a [`Situation`](super::Situation).

mod battle;
mod interception;
mod movement;
mod retreat;
mod routes;

pub use battle::{Odds, Outcome, Side, TwoDice};
pub use movement::{Barrier, NoClaim};
pub use retreat::Retreats;
pub use routes::Routes;
