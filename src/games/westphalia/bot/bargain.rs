//! What a deal is worth to the bot and to its other parties (section 3).

use super::judgement::Bot;
use crate::games::westphalia::deals::{self, Good, Pledge, Term};
use crate::games::westphalia::forecast::Outlook;
use crate::games::westphalia::{Power, Powers, Step};

/// The least gain for which it will deal at all.
pub(super) const LEAST_GAIN: f64 = 0.2;
/// It also wants this part of what the luckiest other party gains, up to [`MOST_ASKED`].
const SHARE: f64 = 0.2;
const MOST_ASKED: f64 = 1.5;
/// What it asks for changing places in the turn order.
const SWAP: f64 = 0.5;
/// What it asks for a territory, above its worth: land is slow to win back.
const LAND: f64 = 0.5;
/// 2.7: what a ship that is yet to sail is worth, for each card that the voyage could bring.
const VOYAGE: f64 = 0.5;

/// Whether a party that gains `gain` should agree, when another gains `theirs`.
pub fn is_fair(gain: f64, theirs: f64) -> bool {
    gain >= (SHARE * theirs).clamp(LEAST_GAIN, MOST_ASKED)
}

/// Its own gain and the greatest of the others'. `None` if it could not do its part.
pub(super) fn weigh(bot: &Bot, terms: &[Term], parties: Powers) -> Option<(f64, f64)> {
    // It cannot read free words, so it cannot keep them.
    let is_unreadable = |term: &Term| matches!(term, Term::Promise(it) if it.by == bot.me && matches!(it.pledge, Pledge::Words(_)));
    let after = after(bot, terms).filter(|_| !terms.iter().any(is_unreadable))?;
    let gain = |power| gain_of(bot, power, &after);
    let theirs = parties.without(bot.me).iter().map(gain);
    Some((
        gain(bot.me) - bother(bot, bot.me, terms),
        theirs.fold(0.0, f64::max),
    ))
}

/// What terms cost a power besides their effect on its outlook.
pub(super) fn bother(bot: &Bot, power: Power, terms: &[Term]) -> f64 {
    let own = terms.iter().filter(|it| it.parties().contains(power));
    own.map(|term| match *term {
        Term::Swap(..) => SWAP,
        Term::Transfer {
            good: Good::Claim(_),
            from,
            ..
        } if from == power => LAND,
        Term::Transfer {
            good: Good::Ships(ships),
            from,
            ..
        } if from == power => f64::from(ships) * voyage(bot),
        _ => 0.0,
    })
    .sum()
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
