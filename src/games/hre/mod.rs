//! Holy Roman Empire, by Mark McLaughlin (3W, 1984). Rule numbers are those of
//! `docs/rules/hre.md`. This folder calls only the engine.
//!
//! | part | its one job |
//! |---|---|
//! | [`Scenario`] | every figure, the states and the map |
//! | [`State`] | the public [`Realm`], and the secrets |
//! | [`Situation`] | whatever can be asked of the public part alone |
//! | `Referee` | carries out an order |
//! | `sequence` | the chapters of a turn, in order |
//! | `news`, `error` | gather the chapters' events and refusals |
//! | [`events`], [`finances`], [`bidding`], [`alliances`], [`war`], [`scoring`] | sections 2 to 7: each has its own orders, prompts, news and errors |
//! | [`View`] | what one viewer may know; prompts, [`board`] and [`bot`] read nothing else |

pub mod alliances;
pub mod bidding;
pub mod board;
pub mod bot;
mod card;
mod check;
mod error;
pub mod events;
pub mod finances;
mod forces;
mod habits;
mod leader;
mod moderation;
mod news;
mod order;
mod place;
mod position;
mod power;
mod public;
mod referee;
mod rules;
pub mod scenario;
pub mod scoring;
mod seating;
mod sequence;
mod situation;
mod stage;
pub mod standing;
mod state;
mod step;
mod troops;
mod unit;
mod view;
pub mod war;

pub use card::{Card, CardInfo, Cards, Income, Landmarks, Party, Status, Tenure};
pub use habits::Habits;
pub use leader::{Leader, LeaderInfo, Leaders, Notables, Whereabouts};
pub use place::{Border, Place, PlaceInfo, Places};
pub use power::{Alliance, Faith, PerPower, Power, PowerInfo, Powers};
pub use public::Realm;
pub use rules::HolyRomanEmpire;
pub use scenario::Scenario;
pub use seating::Seating;
pub use situation::Situation;
pub use state::{Secrets, State};
pub use step::Step;
pub use troops::Troops;
pub use unit::{Arm, ArmInfo, Owner, Unit};
pub use view::View;
