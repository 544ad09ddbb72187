//! Westphalia, by Amabel Holland (Hollandspiele). Rule numbers are those of
//! `docs/rules/westphalia.md`. This folder calls only the engine.
//!
//! | part | its one job |
//! |---|---|
//! | [`Scenario`] | every figure, and the map |
//! | [`State`] | the public [`Europe`], and the secrets |
//! | [`Situation`] | what is legal, what the odds are, who would win: asked of the public part alone |
//! | `Referee` | carries out an order; its parts are in `diplomacy`, [`deals`], [`military`], `ending` |
//! | `gazette`, `objection` | put events and refusals into words |
//! | [`View`] | what one viewer may know; `prompts`, `standing`, [`board`] and [`bot`] read nothing else |

mod area;
mod army;
pub mod board;
pub mod bot;
mod cards;
mod check;
pub mod deals;
mod diplomacy;
mod ending;
mod europe;
mod event;
mod gazette;
pub mod military;
mod moderation;
mod names;
mod objection;
mod order;
mod position;
mod power;
mod prompts;
mod referee;
mod resolution;
mod rules;
pub mod scenario;
mod situation;
mod stage;
mod standing;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod victory;
mod view;

pub use area::{Area, AreaInfo, Areas, Claims, PerArea};
pub use army::{Army, PerArmy, Theatre};
pub use cards::{Goal, GoalCard, Track, TradedCard, UnrestCard};
pub use europe::Europe;
pub use power::{Camp, Faith, PerPower, Power, Powers};
pub use resolution::{Account, Relief};
pub use rules::Westphalia;
pub use scenario::Scenario;
pub use situation::Situation;
pub use state::{Decks, Goals, Sealed, State};
pub use step::{Clash, ROUNDS, Step};
pub use victory::{Ceiling, Measure, Standing, Verdict};
pub use view::View;
