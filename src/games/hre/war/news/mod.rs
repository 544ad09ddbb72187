//! What can happen in the war, and the words for it, with the dice shown.
//! It reads the scenario for names, and decides nothing.

mod combat;
mod conquest;
mod movement;
mod tactical;

use crate::engine::{Prose, Span, Tone, list};
use crate::games::hre::news::common::Told;
use crate::games::hre::{Leaders, Scenario, Troops};
use crate::prose;

pub use combat::{CombatNews, tell_battle};
pub use conquest::ConquestNews;
pub use movement::MovementNews;
pub use tactical::{TacticalNews, tell_tactical_battle};

fn news(prose: Prose) -> Told {
    (Tone::News, prose)
}

fn names(scenario: &Scenario, leaders: Leaders) -> String {
    list(leaders.iter().map(|leader| &scenario[leader].name), "and")
}

fn kinds(troops: Troops) -> String {
    list(troops.iter().map(|(arm, _)| arm.noun(2)), "and")
}

fn sum(die: u32, modifier: i32) -> Prose {
    let (sign, total) = (
        if modifier < 0 { " − " } else { " + " },
        die as i32 + modifier,
    );
    match modifier {
        0 => prose![Span::Die(die)],
        _ => prose![Span::Die(die), sign, modifier.abs(), " = ", total],
    }
}
