//! The sensible bot (`docs/bots.md`). It keeps no memory and sees only its own view.
//!
//! The forecast's `Outlook` puts a worth on any position. Each question is then a small function that
//! compares the positions which its answers lead to. What is legal, and the odds, come from the
//! chapters' own rules.

mod bargain;
mod combat;
mod diplomacy;
mod haggle;

mod foresight;

mod judgement;

mod march;
mod proposal;
mod terms;
#[cfg(test)]
mod tests;

use super::{Power, Step, View, military};
use crate::engine::Chance;
use judgement::Bot;

pub use foresight::advice_with_foresight;
pub use haggle::{objection, quote};

/// The orders that a sensible player would give now, if any.
pub fn advice(view: &View, chance: &mut Chance) -> Option<String> {
    let me = view.me?;
    let owes = view.situation().awaiting().contains(me);
    let concerned = (view.offers.open()).any(|offer| offer.parties.contains(me.seat()));
    let musters = me == Power::France && view.europe.step == Step::Closing;
    if !(owes || concerned || musters) {
        return None;
    }
    let bot = Bot::new(view, me);
    let unasked = haggle::attend_to_offers(&bot).or_else(|| diplomacy::name_armies(&bot));
    unasked.or_else(|| owes.then(|| answer(&bot, chance))?)
}

fn answer(bot: &Bot, chance: &mut Chance) -> Option<String> {
    let either = |yes: bool, this: &str, that: &str| if yes { this } else { that }.to_owned();
    if bot.me == Power::Austria && !bot.now.europe.goal_chosen {
        return Some(format!(
            "goal {}",
            bot.now.scenario[diplomacy::goal(bot)?].id
        ));
    }
    Some(match bot.now.europe.step {
        Step::Opening => "ready".to_owned(),
        Step::Ships => format!("ships {}", diplomacy::ships(bot)),
        Step::Italy { amount } => either(
            diplomacy::sends_units(bot, amount),
            "italy units",
            "italy debt",
        ),
        Step::Unrest { sweden, france } => {
            format!("unrest {}", diplomacy::unrest(bot, sweden.or(france)))
        }
        Step::Agitation { card, .. } => either(diplomacy::agitates(bot, card), "pay", "pass"),
        Step::Suppression { card, .. } => either(diplomacy::suppresses(bot, card), "pay", "pass"),
        Step::Closing => proposal::offer(bot, chance).unwrap_or("ready firm".to_owned()),
        Step::Activate => format!("activate {}", march::first_army(bot.now).theatre().id()),
        Step::March { army } => march::next_order(bot, army),
        Step::Intercept { army, victim, .. } => {
            either(combat::intercepts(bot, army, victim), "intercept", "pass")
        }
        Step::Avoid { clash } if combat::fights(bot, clash) => "fight".to_owned(),
        Step::Avoid { clash } => {
            let refuges = military::refuges(bot.now, clash.defender, clash.area);
            format!("avoid {}", bot.refuge(clash.defender, refuges)?)
        }
        Step::Retreat { clash, army } => {
            let retreats = military::retreats_of(bot.now, army, clash.area)?;
            format!("retreat {}", bot.refuge(army, retreats.areas)?)
        }
        Step::Spoils { army } => match march::spoils(bot, army) {
            Some(victim) => format!("claim {}", victim.id()),
            None => "pass".to_owned(),
        },
        Step::Over => return None,
    })
}
