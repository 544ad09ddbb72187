//! Section 13: a battle on a field of boxes. It is pure, and knows nothing of the referee.
//!
//! `battlefield` is the ground and `board` the units on it. `deployment` sets out a `plan`, and
//! `sequence` fights it out by `movement` and `fire`. `account` keeps what happened, `picture` draws
//! it, and `odds` fights it many times.

mod account;
#[cfg(test)]
mod balance;
mod battlefield;
mod board;
mod deployment;
mod error;
mod fire;
mod formation;
mod movement;
mod odds;
mod picture;
mod plan;
mod sequence;
mod square;
mod tactic;
#[cfg(test)]
mod tests;

pub use account::{Account, Turning};
pub use battlefield::{Battlefield, ground_words, own_squares};
pub use deployment::check;
pub use error::{PlanError, RULE};
pub use fire::Advantage;
pub use formation::Formation;
pub use odds::{Prospect, odds, takes};
pub use picture::Artist;
pub use plan::BattlePlan;
pub use sequence::{Battle, Phase};
pub use square::Square;
pub use tactic::{Tactic, Wing};
