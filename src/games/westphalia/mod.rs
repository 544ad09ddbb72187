//! Westphalia, by Amabel Holland (Hollandspiele). Rule numbers are those of
//! `docs/rules/westphalia.md`. This folder calls only the engine.
//!
//! | part | its one job |
//! |---|---|
//! | `rules`, `presentation` | the engine's two traits |
//! | [`Scenario`] | every figure, the map, and the names in orders |
//! | [`State`] | the public [`Europe`], and the secrets |
//! | [`Situation`] | the public part with its scenario, which a rule takes to say what is legal |
//! | `Referee` | the state while an order changes it, which a rule takes to carry one out |
//! | `order`, `dispatch`, `sequence` | read an order, hand it to its rule, and play on |
//! | `news`, `error`, `prompts` | gather the chapters' events, refusals and questions |
//! | `diplomacy`, `deals`, `military`, `ending` | sections 2 to 6, each with its own rules |
//! | [`View`] | what one viewer may know; `prompts`, `standing`, `forecast`, `board` and `bot` read nothing else |

mod area;
mod army;
mod board;
mod bot;
mod card;
mod check;
mod deals;
mod diplomacy;
mod dispatch;
mod ending;
mod error;
mod forecast;
mod holdings;
mod military;
mod moderation;
mod news;
mod order;
mod position;
mod power;
mod presentation;
mod prompts;
mod public;
mod redeal;
mod referee;
mod rules;
mod scenario;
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
mod wording;

pub use area::{Area, AreaInfo, Areas, Claims, PerArea};
pub use army::{Army, PerArmy, Theatre};
pub use card::{Goal, GoalCard, Track, TradedCard, UnrestCard};
pub use ending::{Account, Ceiling, Measure, Qualification, Relief, Verdict};
pub use power::{Camp, Faith, PerPower, Power, Powers};
pub use public::Europe;
pub use rules::Westphalia;
pub use scenario::Scenario;
pub use situation::Situation;
pub use state::{Decks, Goals, Sealed, State};
pub use step::{Clash, ROUNDS, Step};
pub use view::View;
