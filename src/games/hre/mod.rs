//! Holy Roman Empire, by Mark McLaughlin (3W, 1984). Rule numbers are those of
//! `docs/rules/hre.md`. This folder calls only the engine.
//!
//! | part | its one job |
//! |---|---|
//! | `rules`, `presentation` | the engine's two traits |
//! | [`Scenario`] | every figure, the map, and the names in orders |
//! | [`State`] | the public [`Realm`], and the secrets |
//! | [`Situation`] | the public part with its scenario, which a rule takes to say what is legal |
//! | `Referee` | the state while an order changes it, which a rule takes to carry one out |
//! | `order`, `dispatch`, `sequence` | read an order, hand it to its rule, and play on |
//! | `news`, `error`, `prompts` | gather the chapters' events, refusals and questions |
//! | `events`, `finances`, `bidding`, `alliances`, `war`, `scoring` | sections 2 to 7, each with its own rules |
//! | [`View`] | what one viewer may know; `prompts`, `standing`, `forecast`, `board` and `bot` read nothing else |

mod alliances;
mod bidding;
mod board;
mod bot;
mod card;
mod check;
mod corrections;
mod dispatch;
mod error;
mod events;
mod finances;
mod forces;
mod forecast;
mod holdings;
mod ids;
mod leader;
mod moderation;
mod news;
mod order;
mod ownership;
mod place;
mod position;
mod power;
mod preferences;
mod presentation;
mod prompts;
mod public;
mod redeal;
mod referee;
mod rules;
mod scenario;
mod scoring;
mod seating;
mod sequence;
mod situation;
mod stage;
mod standing;
mod state;
mod step;
mod territory;
mod troops;
mod unit;
mod verb;
mod view;
mod war;
mod wording;

pub use card::{CardInfo, Income, Landmarks, Party, Status, Tenure};
pub use ids::{Card, Cards, Leader, Leaders, Place, Places};
pub use leader::{LeaderInfo, Notables, Whereabouts};
pub use place::{Border, PlaceInfo};
pub use power::{Alliance, Faith, PerPower, Power, PowerInfo, Powers};
pub use preferences::Preferences;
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
