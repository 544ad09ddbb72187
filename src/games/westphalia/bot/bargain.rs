//! Saying yes or no to a deal (section 3).

use super::judgement::Bot;
use crate::games::westphalia::deals::{self, Good, Offer, Pledge, Term};
use crate::games::westphalia::forecast::Outlook;
use crate::games::westphalia::{Power, Powers, Step};

/// The least gain for which it will deal at all.
const LEAST_GAIN: f64 = 0.2;
/// It also wants this part of what the luckiest other party gains, up to [`MOST_ASKED`].
const SHARE: f64 = 0.2;
const MOST_ASKED: f64 = 1.5;
/// What it asks for changing places in the turn order.
const SWAP: f64 = 0.5;
/// 2.7: what a ship that is yet to sail is worth, for each card that the voyage could bring.
const VOYAGE: f64 = 0.5;

/// Whether a party that gains `gain` should agree, when another gains `theirs`.
pub fn is_fair(gain: f64, theirs: f64) -> bool {
    gain >= (SHARE * theirs).clamp(LEAST_GAIN, MOST_ASKED)
}

/// Answers the oldest offer that waits for it, or withdraws one of its own that has gone sour.
pub(super) fn attend_to_offers(bot: &Bot) -> Option<String> {
    bot.view.offers.open().find_map(|offer| {
        let verb = match offer.awaits(bot.me.seat()) {
            true if accepts(bot, offer) => "accept",
            // A card that it lacks and a price that it dislikes get the same answer.
            true => "decline",
            false if !regrets(bot, offer) => return None,
            false if offer.proposer == bot.me.seat() => "withdraw",
            false => "decline",
        };
        Some(format!("{verb} {}", offer.code))
    })
}

fn accepts(bot: &Bot, offer: &Offer) -> bool {
    weigh(bot, &offer.terms, Powers::seated(offer.parties))
        .is_some_and(|(gain, theirs)| is_fair(gain, theirs))
}

/// Whether play has turned a deal that it has agreed to, and that still waits, into a loss.
fn regrets(bot: &Bot, offer: &Offer) -> bool {
    offer.accepted.contains(bot.me.seat())
        && (weigh(bot, &offer.terms, Powers::seated(offer.parties)))
            .is_none_or(|(gain, _)| gain < 0.0)
}

/// Its own gain and the greatest of the others'. `None` if it could not do its part.
fn weigh(bot: &Bot, terms: &[Term], parties: Powers) -> Option<(f64, f64)> {
    let mut bother = 0.0;
    for term in terms.iter().filter(|it| it.parties().contains(bot.me)) {
        match term {
            // It cannot read free words, so it cannot keep them.
            Term::Promise(promise) if matches!(promise.pledge, Pledge::Words(_)) => {
                return None;
            }
            Term::Swap(..) => bother += SWAP,
            Term::Transfer {
                good: Good::Ships(ships),
                from,
                ..
            } if *from == bot.me => bother += f64::from(*ships) * voyage(bot),
            _ => {}
        }
    }
    let after = after(bot, terms)?;
    let gain = |power| gain_of(bot, power, &after);
    let theirs = parties.without(bot.me).iter().map(gain);
    Some((gain(bot.me) - bother, theirs.fold(0.0, f64::max)))
}

/// What a ship is worth above a unit. Outside the war in Italy, another can be built before it sails.
fn voyage(bot: &Bot) -> f64 {
    let (europe, figures) = (bot.now.europe, bot.now.scenario.figures.diplomacy);
    let cards = match europe.step {
        Step::Italy { .. } if europe.peace => figures.cards_at_peace,
        Step::Italy { .. } => figures.cards_at_war,
        _ => 0,
    };
    VOYAGE * f64::from(cards.min(europe.commerce_left))
}

/// The outlook once `terms` have taken effect, if they can.
pub(super) fn after<'a>(bot: &Bot<'a>, terms: &[Term]) -> Option<Outlook<'a>> {
    let draft = deals::after(bot.now, terms, bot.view.hand.as_deref()).ok()?;
    Some(Outlook::new(bot.now.scenario, &draft.europe, bot.knowledge))
}

pub(super) fn gain_of(bot: &Bot, power: Power, after: &Outlook) -> f64 {
    after.worth(power) - bot.outlook.worth(power)
}
