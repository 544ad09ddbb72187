//! Westphalia, by Amabel Holland (Hollandspiele). Rule numbers are those of
//! `docs/rules/westphalia.md`. This folder calls only the engine.
#![allow(dead_code)]

mod area;
mod army;
pub mod board;
pub mod bot;
mod cards;
pub mod deals;
mod europe;
pub mod military;
mod power;
mod resolution;
pub mod scenario;
mod situation;
mod state;
mod step;
mod victory;
mod view;

pub use area::{Area, AreaInfo, Areas, Claims, PerArea};
pub use army::{Army, PerArmy, Theatre};
pub use cards::{Goal, GoalCard, Track, TradedCard, UnrestCard};
pub use europe::Europe;
pub use power::{Camp, Faith, PerPower, Power, Powers};
pub use resolution::{Account, Relief};
pub use scenario::Scenario;
pub use situation::Situation;
pub use state::{Decks, Goals, Sealed, State};
pub use step::{Clash, ROUNDS, Step};
pub use victory::{Ceiling, Measure, Standing, Verdict};
pub use view::View;
