//! Finding a deal that helps all its parties: one term, and debt to even it out.

use super::bargain::{self, is_fair};
use super::judgement::{Bot, best};
use super::terms;
use crate::engine::Chance;
use crate::games::westphalia::deals::{Good, Term};
use crate::games::westphalia::forecast::Outlook;
use crate::games::westphalia::{Power, Powers, deals};

/// The most offers that it makes in a phase, and the most of them to one power.
pub const OFFERS_A_PHASE: usize = 4;
const OFFERS_TO_ONE: usize = 2;
/// The most debt that changes hands.
const MOST_DEBT: u32 = 10;
/// Both sides must gain at least this much, or the offer is not worth anyone's time.
const WORTH_ASKING: f64 = 0.6;

/// Its next offer of this phase, if it has one to make.
pub(super) fn offer(bot: &Bot, chance: &mut Chance) -> Option<String> {
    if bot.view.offers.made_by(bot.me.seat()).count() >= OFFERS_A_PHASE {
        return None;
    }
    let partners = Power::EVERY.without(bot.me).iter();
    let deals = partners
        .filter(|&partner| may_approach(bot, partner))
        .flat_map(|partner| deals_with(bot, partner));
    // A little whim keeps its choice from spelling out its secrets.
    let whim = |(terms, merit)| (terms, merit * f64::from(80 + chance.below(41)));
    let (terms, _) = best(deals.map(whim))?;
    let terms: Vec<_> = terms.iter().map(|it| it.text(bot.now.scenario)).collect();
    Some(format!("offer {}", terms.join("; ")))
}

/// It does not press a power that has yet to answer it.
fn may_approach(bot: &Bot, partner: Power) -> bool {
    let made = bot.view.offers.made_by(bot.me.seat());
    let mut made = made.filter(|offer| offer.parties.contains(partner.seat()));
    made.clone().count() < OFFERS_TO_ONE && made.all(|offer| !offer.open)
}

/// Each deal worth offering to `partner`, with its merit.
fn deals_with(bot: &Bot, partner: Power) -> impl Iterator<Item = (Vec<Term>, f64)> {
    let single = terms::single_terms(bot, partner)
        .into_iter()
        .map(|term| vec![term]);
    // A major power may simply pay a minor's debts.
    let needs = |one: Power, other| one.dependants().contains(other);
    let subsidy = (needs(bot.me, partner) || needs(partner, bot.me)).then(Vec::new);
    let deals = single
        .chain(subsidy)
        .chain(terms::exchanged_promises(bot.now, bot.me, partner));
    let deals = deals.filter_map(move |terms| priced(bot, terms, partner, None));
    // Or it may pay a third power for something that the minor needs.
    let allies = bot.me.dependants().without(partner).iter();
    let favours = allies
        .filter(|&ally| may_approach(bot, ally))
        .flat_map(move |ally| {
            let favours = terms::favours(bot, partner, ally).into_iter();
            favours.filter_map(move |term| priced(bot, vec![term], partner, Some(ally)))
        });
    let deals = deals.chain(favours);
    let fresh = deals.filter(|(terms, _)| !has_asked_in_vain(bot, &terms[0]));
    fresh.map(|(terms, merit)| match terms::guess_in(bot, &terms[0]) {
        Some(value) => (terms, merit * terms::chance_in_hand(bot, value)),
        None => (terms, merit),
    })
}

/// Whether it has asked for the same thing in this phase, in any amount and at any price,
/// without getting it.
fn has_asked_in_vain(bot: &Bot, wanted: &Term) -> bool {
    let same = |term: &Term| match (term, wanted) {
        // Another guess is another thing.
        _ if terms::guess_in(bot, wanted).is_some() => term == wanted,
        (Term::Transfer { good, .. }, Term::Transfer { good: other, .. }) => {
            std::mem::discriminant(good) == std::mem::discriminant(other)
                && (good == other || !matches!(good, Good::Claim(_)))
                && term.parties() == wanted.parties()
        }
        (Term::Track { track, .. }, Term::Track { track: other, .. }) => {
            track == other && term.parties() == wanted.parties()
        }
        _ => term == wanted,
    };
    let mut made = bot.view.offers.made_by(bot.me.seat());
    made.any(|offer| !offer.is_agreed() && offer.terms.first().is_some_and(same))
}

/// Adds the debt that best shares out the gain from `terms`, if there is any gain to share.
/// An `ally` is a third party, which pays nothing.
fn priced(
    bot: &Bot,
    mut terms: Vec<Term>,
    partner: Power,
    ally: Option<Power>,
) -> Option<(Vec<Term>, f64)> {
    let [my_bother, their_bother] =
        [bot.me, partner].map(|power| bargain::bother(bot, power, &terms));
    let gains = |after: &Outlook| {
        (
            bargain::gain_of(bot, bot.me, after) - my_bother,
            bargain::gain_of(bot, partner, after) - their_bother,
        )
    };
    let unpriced = bargain::after(bot, &terms)?;
    let (mine, theirs) = gains(&unpriced);
    if !terms.is_empty() && mine + theirs < 0.0 {
        return None;
    }
    // Whoever gains more takes over debt. In a subsidy, that is the major power.
    let pays = mine > theirs || (terms.is_empty() && bot.me.is_major());
    let (from, to) = if pays {
        (partner, bot.me)
    } else {
        (bot.me, partner)
    };
    let prices = (0..=MOST_DEBT).map_while(|debt| {
        let (mine, theirs) = gains(&unpriced.with_debt_moved(debt, from, to)?);
        let payers = if pays { mine } else { theirs };
        // Goods that are too dear at one price are too dear at the next.
        (terms.is_empty() || payers >= WORTH_ASKING).then_some((debt, mine, theirs))
    });
    let allys = ally.map(|ally| bargain::gain_of(bot, ally, &unpriced));
    let fair = prices.filter(|&(_, mine, theirs)| {
        let most = mine.max(theirs).max(allys.unwrap_or(0.0));
        [mine, theirs]
            .into_iter()
            .chain(allys)
            .all(|gain| is_fair(gain, most) && gain >= WORTH_ASKING)
    });
    let (debt, merit) = best(fair.map(|(debt, mine, theirs)| (debt, mine * theirs)))?;
    let good = Good::Debt(debt);
    terms.extend((debt > 0).then_some(Term::Transfer { good, from, to }));
    // A promise does not make a party of the power that it protects.
    let unnamed = Powers::one(partner) | ally.into_iter().collect();
    terms.extend(
        (unnamed - deals::parties(bot.me, &terms))
            .iter()
            .map(Term::With),
    );
    Some((terms, merit))
}
