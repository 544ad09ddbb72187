//! Westphalia, by Amabel Holland (Hollandspiele). Rule numbers are those of
//! `docs/rules/westphalia.md`. This folder calls only the engine.
//!
//! | part | its one job |
//! |---|---|
//! | [`Scenario`] | every figure, and the map |
//! | [`State`] | the public [`Europe`], and the secrets |
//! | [`Situation`] | what is legal, what the odds are, who would win: asked of the public part alone |
//! | `Referee` | carries out an order |
//! | `news`, `error` | gather the chapters' events and refusals |
//! | `diplomacy`, [`deals`], [`military`], `ending` | sections 2 to 6: each has its own rules and news |
//! | [`View`] | what one viewer may know; `prompts`, `standing`, [`board`] and [`bot`] read nothing else |

mod area;
mod army;
pub mod board;
pub mod bot;
mod card;
mod check;
pub mod deals;
mod diplomacy;
mod dispatch;
mod ending;
mod error;
pub mod military;
mod moderation;
mod news;
mod order;
mod position;
mod power;
mod presentation;
mod prompts;
mod public;
mod referee;
mod rules;
pub mod scenario;
mod sequence;
mod situation;
mod stage;
mod standing;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod verb;
mod view;

pub use area::{Area, AreaInfo, Areas, Claims, PerArea};
pub use army::{Army, PerArmy, Theatre};
pub use card::{Goal, GoalCard, Track, TradedCard, UnrestCard};
pub use ending::{Account, Ceiling, Measure, Relief, Standing, Verdict};
pub use power::{Camp, Faith, PerPower, Power, Powers};
pub use public::Europe;
pub use rules::Westphalia;
pub use scenario::Scenario;
pub use situation::Situation;
pub use state::{Decks, Goals, Sealed, State};
pub use step::{Clash, ROUNDS, Step};
pub use view::View;
