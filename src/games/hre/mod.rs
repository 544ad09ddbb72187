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
mod dispatch;
mod error;
pub mod events;
pub mod finances;
mod forces;
mod habits;
mod ids;
mod leader;
mod moderation;
mod news;
mod order;
mod ownership;
mod place;
mod position;
mod power;
mod presentation;
mod prompts;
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
mod territory;
mod troops;
mod unit;
mod verb;
mod view;
pub mod war;

pub use card::{CardInfo, Income, Landmarks, Party, Status, Tenure};
pub use habits::Habits;
pub use ids::{Card, Cards, Leader, Leaders, Place, Places};
pub use leader::{LeaderInfo, Notables, Whereabouts};
pub use place::{Border, PlaceInfo};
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
