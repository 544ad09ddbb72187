//! Answering offers: yes, no, or yes at a price. No answer but a yes rests on a secret.

use std::slice;

use super::bargain::{self, LEAST_GAIN, is_fair};
use super::judgement::Bot;
use super::terms;
use crate::engine::{Quote, Seat};
use crate::games::westphalia::deals::{self, Good, Offer, Pledge, Promise, Term};
use crate::games::westphalia::{Power, Powers, View};

/// The most debt that it names as a price, either way.
const MOST_PRICE: i32 = 20;

/// Answers the oldest offer that waits for it, or backs out of one that has gone sour.
pub(super) fn attend_to_offers(bot: &Bot) -> Option<String> {
    bot.view.offers.open().find_map(|offer| {
        let (code, discreet) = (offer.code, || Bot::discreet(bot.view, bot.me));
        if offer.awaits(bot.me.seat()) {
            let bot = discreet();
            return Some(
                match accepts(&bot, &offer.terms, Powers::seated(offer.parties)) {
                    true => format!("accept {code}"),
                    false => match counter(&bot, offer).terms {
                        Some(terms) => format!("decline {code}\noffer {terms}"),
                        None => format!("decline {code}"),
                    },
                },
            );
        }
        let verb = if offer.proposer == bot.me.seat() {
            "withdraw"
        } else {
            "decline"
        };
        (regrets(bot, offer) && regrets(&discreet(), offer)).then(|| format!("{verb} {code}"))
    })
}

pub fn objection(view: &View, offer: &Offer) -> Option<String> {
    let bot = Bot::discreet(view, view.me?);
    Some(match offer.awaits(bot.me.seat()) {
        true => counter(&bot, offer).reason,
        false => "Things have changed, and I would now lose by it.".to_owned(),
    })
}

pub fn quote(view: &View, terms: &[Term], asker: Seat) -> Quote {
    match view.me.zip(Power::of(asker)) {
        Some((me, buyer)) => price(&Bot::discreet(view, me), terms, buyer, None),
        None => Quote::impossible(),
    }
}

fn accepts(bot: &Bot, terms: &[Term], parties: Powers) -> bool {
    bargain::weigh(bot, terms, parties).is_some_and(|(gain, theirs)| is_fair(gain, theirs))
}

/// Whether play has turned a deal that it has agreed to, and that still waits, into a loss.
fn regrets(bot: &Bot, offer: &Offer) -> bool {
    offer.accepted.contains(bot.me.seat())
        && bargain::weigh(bot, &offer.terms, Powers::seated(offer.parties))
            .is_none_or(|(gain, _)| gain < 0.0)
}

fn counter(bot: &Bot, offer: &Offer) -> Quote {
    let Some(buyer) = Power::of(offer.proposer) else {
        return Quote::impossible();
    };
    let offered = offer
        .terms
        .iter()
        .filter_map(|term| payment(term, bot.me, buyer))
        .sum();
    let mut quote = price(bot, &offer.terms, buyer, Some(offered));
    if quote.terms.is_some() {
        quote.reason = format!("{} {}", complaint(bot, offer), quote.reason);
    }
    quote
}

/// The same terms with the least debt for `buyer` that makes them fair. It must be above any `offered`.
fn price(bot: &Bot, terms: &[Term], buyer: Power, offered: Option<i32>) -> Quote {
    let goods = goods(terms, bot.me, buyer);
    if let Some(reason) = never(bot, &goods) {
        return Quote::no_price(reason);
    }
    let parties = deals::parties(buyer, terms).with(bot.me);
    let at = |price: i32| {
        let (from, to) = if price > 0 {
            (bot.me, buyer)
        } else {
            (buyer, bot.me)
        };
        let debt = Term::Transfer {
            good: Good::Debt(price.unsigned_abs()),
            from,
            to,
        };
        let mut terms = Vec::from_iter(goods.iter().cloned().chain((price != 0).then_some(debt)));
        terms.extend(
            (parties - deals::parties(bot.me, &terms))
                .iter()
                .map(Term::With),
        );
        terms
    };
    // With nothing else in the deal, the only question is how much of the other's debt it will take.
    let most = if goods.is_empty() { -1 } else { MOST_PRICE };
    let least = offered.map_or(-MOST_PRICE, |offered| (offered + 1).max(-MOST_PRICE));
    let Some(price) = (least..=most).find(|&price| accepts(bot, &at(price), parties)) else {
        return Quote::no_price(match goods.is_empty() {
            true => "I have no reason to take on your debts for nothing.",
            false => "That would cost me more than any debt that you could take off my hands.",
        });
    };
    let sentence = match price {
        1.. => format!("My price is that you take over {price} of my debt."),
        0 => "I will do it if no debt changes hands.".to_owned(),
        _ => format!("I will take over {} of your debt, and no more.", -price),
    };
    let made = bot
        .view
        .offers
        .made_by(bot.me.seat())
        .filter(|it| it.parties == parties.seats());
    let quoted = made
        .filter(|it| self::goods(&it.terms, bot.me, buyer) == goods)
        .count();
    let terms = at(price);
    if quoted >= Quote::MOST || !bot.view.offers.has_room(bot.me.seat(), terms.len()) {
        return Quote::no_price(format!("I will haggle no more. {sentence}"));
    }
    let texts = Vec::from_iter(terms.iter().map(|term| term.text(bot.now.scenario)));
    Quote {
        terms: Some(texts.join("; ")),
        reason: sentence,
    }
}

/// The debt that `term` has `buyer` take over from `me`, if it moves debt between the two.
fn payment(term: &Term, me: Power, buyer: Power) -> Option<i32> {
    match *term {
        Term::Transfer {
            good: Good::Debt(debt),
            from,
            ..
        } if term.parties() == Powers::pair(me, buyer) => Some(if from == me {
            debt as i32
        } else {
            -(debt as i32)
        }),
        _ => None,
    }
}

fn goods(terms: &[Term], me: Power, buyer: Power) -> Vec<Term> {
    let is_good =
        |term: &&Term| payment(term, me, buyer).is_none() && !matches!(term, Term::With(_));
    terms.iter().filter(is_good).cloned().collect()
}

/// Why no price would do. A card that it lacks and one that it keeps get the same answer.
fn never(bot: &Bot, goods: &[Term]) -> Option<&'static str> {
    goods.iter().find_map(|term| match term {
        Term::Promise(Promise { by, pledge: Pledge::Words(_) }) if *by == bot.me => {
            Some("I make no promise that the referee does not enforce.")
        }
        _ if bot.me == Power::Dutch && terms::secret_card_in(bot.now, term).is_some() => {
            Some("I do not haggle over cards that you cannot see. Make me a good offer, or wait for mine.")
        }
        _ => None,
    })
}

/// Names the term that costs it most.
fn complaint(bot: &Bot, offer: &Offer) -> String {
    let parties = Powers::seated(offer.parties);
    let gain = |terms: &[Term]| bargain::weigh(bot, terms, parties).map_or(0.0, |(gain, _)| gain);
    if gain(&offer.terms) >= LEAST_GAIN {
        return "You would gain far more by that than I would.".to_owned();
    }
    let costs = offer
        .terms
        .iter()
        .map(|term| (term, gain(slice::from_ref(term))));
    match costs.min_by(|(_, one), (_, other)| one.total_cmp(other)) {
        Some((
            Term::Transfer {
                good: Good::Debt(_),
                ..
            },
            ..0.0,
        )) => "That is more debt than it is worth to me.".to_owned(),
        Some((Term::Transfer { good, .. }, ..0.0)) => format!(
            "I cannot spare {} for so little.",
            deals::good(bot.now.scenario, *good)
        ),
        Some((Term::Track { track, .. }, ..0.0)) => {
            format!("I will not move {} for so little.", track.name())
        }
        Some((Term::Truce(..) | Term::Peace | Term::Promise(_), ..0.0)) => {
            "That would tie my hands for too little.".to_owned()
        }
        _ => "There is too little in that for me.".to_owned(),
    }
}
