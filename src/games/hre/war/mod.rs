//! Section 6: movement and combat.
//!
//! `battle` is pure arithmetic. `forts`, `ground`, `army`, `assault` and `routes` say what is legal
//! and what it would come to, from the public position; `prompts` and the menus offer it. The rest is
//! the referee's part.

mod army;
mod assault;
mod battle;
mod campaign;
mod cities;
mod clash;
mod conquest;
mod figures;
mod force;
mod forts;
mod gazette;
mod ground;
mod marauders;
mod march;
mod menu;
mod news;
mod order;
mod prompts;
mod routes;
mod sea_menu;
mod sequence;
mod voyage;

pub use army::Army;
pub use assault::{Assault, SiegeRoll};
pub use battle::{Field, Force, Outcome, Side};
pub use campaign::{Campaign, Clash, Effort, Question, Refuge, Siege, Stage};
pub use figures::Figures;
pub use forts::Fort;
pub use ground::{Ground, Reach, points};
pub use news::News;
pub use order::{Head, March, Order, RULE, VERBS, Voyage, parse};
pub use prompts::{moves, prompts, task, title};
