//! Section 6: movement and combat. It calls no other chapter.
//!
//! `battle` and `tactical` (section 13) are pure. `forts`, `limits`, `ground`, `army`, `assault`, `siege`, `fleets` and `routes`
//! say what is legal and what it would come to, from the public position; `prompts` and the menus
//! offer it, and `news` tells it. The rest is the referee's part, which `turn` drives.

mod aftermath;
mod army;
mod assault;
mod assault_menu;
mod battle;
mod campaign;
mod cities;
mod clash;
mod combat;
mod conquest;
mod dice;
mod effort;
mod engagement;
mod error;
mod fleets;
mod force;
mod forts;
mod ground;
mod hostilities;
mod invasions;
mod limits;
mod marauders;
mod march;
mod menu;
mod news;
mod order;
mod plan_menu;
mod planning;
mod prompts;
mod routes;
mod sea_menu;
mod siege;
mod tactical;
mod turn;
mod voyage;

pub use army::{
    Army, allowance, followers, forced_modifier, heads, leaders_of, locate, may_set_out,
};
pub use assault::{Assault, host, may_attack, may_loot, may_mask, may_storm, meant, names_fort};
pub use battle::{Field, Force, Outcome, Side};
pub use campaign::{Campaign, Clash, Engagement, Question, Refuge, Siege, Stage};
pub use clash::{engaged_strength, refuges};
pub use conquest::lapse_conquests;
pub use effort::Effort;
pub use error::{RULE, WarError};
pub use fleets::{able_fleets, hostile_fleets};
pub use force::{defender, leaders_with};
pub use forts::{
    Fort, bars, defence, fort_name, garrison, has_open_port, inside, is_besieged, is_held_against,
    keeper, masks, open_garrison, presence,
};
pub use ground::{Ground, Reach, points};
pub use hostilities::{end_lapsed_hostilities, open_gates};
pub use invasions::{concerns_sweden, note_entry};
pub use limits::{may_fall_back, restraint, sweden_is_bound};
pub use news::{CombatNews, ConquestNews, MovementNews, TacticalNews};
pub use order::{Head, March, Order, VERBS, Voyage, head_text, parse, route_text};
pub use prompts::{moves, prompts, task, title};
pub use siege::{SiegeRoll, may_besiege};

pub use tactical::{BattlePlan, Formation};
pub use turn::{begin, carry_out, mend, mover};
