//! Section 6: movement and combat.
//!
//! `battle` is pure arithmetic. `forts`, `ground`, `army`, `assault`, `siege`, `fleets` and `routes`
//! say what is legal and what it would come to, from the public position; `prompts` and the menus
//! offer it, and `news` tells it. The rest is the referee's part.

mod army;
mod assault;
mod assault_menu;
mod battle;
mod campaign;
mod cities;
mod clash;
mod conquest;
mod error;
mod figures;
mod fleets;
mod force;
mod forts;
mod ground;
mod marauders;
mod march;
mod menu;
mod news;
mod order;
mod prompts;
mod routes;
mod sea_menu;
mod siege;
mod turn;
mod voyage;

pub use army::Army;
pub use assault::Assault;
pub use battle::{Field, Force, Outcome, Side};
pub use campaign::{Campaign, Clash, Effort, Question, Refuge, Siege, Stage};
pub use error::WarError;
pub use figures::Figures;
pub use forts::Fort;
pub use ground::{Ground, Reach, points};
pub use news::{CombatNews, ConquestNews, MovementNews};
pub use order::{Head, March, Order, RULE, VERBS, Voyage, parse};
pub use prompts::{moves, prompts, task, title};
pub use siege::SiegeRoll;
