//! The sensible bot (`docs/bots.md`). It reads one seat's view, and remembers nothing.
//!
//! `rivals` says what a change is worth. `treasury`, `auction`, `diplomacy`, `march` and `ferry`
//! answer the questions of sections 3 to 6, and `foresight` writes a move down as a plan.

mod auction;
mod diplomacy;
mod ferry;
mod foresight;
mod march;
mod odds;
mod rivals;
#[cfg(test)]
mod tests;
mod treasury;

pub use foresight::advice_with_foresight;

use super::war::{Order, Question, Side};
use super::{PerPower, Power, Situation, Step, View};
use crate::engine::Chance;

/// It fights in the field with this percentage of the attacker's strength.
const STANDS_WITH: u32 = 80;

/// The orders that a sensible player would give now, if any.
pub fn advice(view: &View, chance: &mut Chance) -> Option<String> {
    if let Some(reply) = diplomacy::reply(view) {
        return Some(reply);
    }
    let now = view.situation();
    let me = (now.awaiting() & view.mine).iter().next()?;
    Some(match (now.step, now.campaign.question) {
        (Step::Finances, _) => {
            view.sealed_order(|power, secrets| Bot::new(now, power).finances(view, secrets))
        }
        (Step::Bidding, _) => {
            view.sealed_order(|power, secrets| Bot::new(now, power).bids(secrets, chance))
        }
        (Step::Alliances, _) if now.is_pause() => {
            diplomacy::initiative(view).unwrap_or(diplomacy::READY.to_owned())
        }
        (Step::Alliances, _) => format!("vote {}", Bot::new(now, me).vote()),
        (Step::Movement, Question::Move) => Bot::new(now, me).next_move().text(now.scenario),
        (Step::Movement, Question::Meet(_)) => {
            let [theirs, ours] = Side::BOTH.map(|side| now.engaged_strength(side));
            if ours * 100 >= STANDS_WITH * theirs {
                "fight"
            } else {
                "withdraw"
            }
            .to_owned()
        }
        (Step::Movement, Question::Retreat(clash)) => {
            Order::Retreat(*now.refuges(&clash).first()?).text(now.scenario)
        }
        (Step::Over, _) => return None,
    })
}

/// One power's judgement of one position.
struct Bot<'a> {
    now: Situation<'a>,
    me: Power,
    scores: PerPower<f64>,
}

impl<'a> Bot<'a> {
    fn new(now: Situation<'a>, me: Power) -> Self {
        Self {
            now,
            me,
            scores: Power::each(|power| now.score(power).into()),
        }
    }
}

/// The option with the greatest worth, and that worth.
fn best<T>(options: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    options
        .into_iter()
        .max_by(|(_, one), (_, other)| one.total_cmp(other))
}
