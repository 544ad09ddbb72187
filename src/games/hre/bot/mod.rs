//! The sensible bot (`docs/bots.md`). It reads one seat's view, and remembers nothing.
//!
//! `judgement`, `threats`, `odds` and `objectives` say what a change is worth. `treasury`, `auction`,
//! `mercenaries`, `diplomacy`, `haggle`, `votes`, `march` and `navy` answer the questions of sections 3 to 6,
//! and `foresight` writes a move down as a plan.
//! It asks the chapters what is legal, and never sees the referee.

mod auction;
mod diplomacy;
mod haggle;

mod foresight;
mod judgement;
mod march;
mod mercenaries;
mod navy;
mod objectives;
mod odds;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;
mod treasury;
mod votes;

use super::war::{self, Order, Question, Side};
use super::{Step, View, standing};
use crate::engine::Chance;
use judgement::Bot;
use tactics::STANDS_WITH;

pub use foresight::advice_with_foresight;
pub use haggle::{objection, quote};

/// The orders that a sensible player would give now, if any.
pub fn advice(view: &View, chance: &mut Chance) -> Option<String> {
    if let Some(reply) = haggle::reply(view) {
        return Some(reply);
    }
    let now = view.situation();
    let me = (now.realm.awaiting() & view.mine).iter().next()?;
    Some(match (now.realm.step, now.realm.campaign.question) {
        (Step::Finances, _) => standing::sealed_order(view, |power, secrets| {
            treasury::finances(&Bot::new(now, power), view, secrets)
        }),
        (Step::Bidding, _) => standing::sealed_order(view, |power, secrets| {
            auction::bids(&Bot::new(now, power), secrets, chance)
        }),
        (Step::Alliances, _) if now.realm.is_talks() => {
            diplomacy::initiative(view).unwrap_or(diplomacy::READY.to_owned())
        }
        (Step::Alliances, _) => format!("vote {}", votes::vote(&Bot::new(now, me))),
        (Step::Movement, Question::Move) => march::next_move(&Bot::new(now, me)).text(now.scenario),
        (Step::Movement, Question::Meet(_)) => {
            let [theirs, ours] = Side::BOTH.map(|side| war::engaged_strength(now.realm, side));
            if ours * 100 >= STANDS_WITH * theirs {
                "fight"
            } else {
                "withdraw"
            }
            .to_owned()
        }
        (Step::Movement, Question::Retreat(clash)) => {
            Order::Retreat(*war::refuges(now, &clash).first()?).text(now.scenario)
        }
        (Step::Movement, Question::Plan(engagement)) => tactics::plan(view, engagement, me, chance),
        (Step::Over, _) => return None,
    })
}
