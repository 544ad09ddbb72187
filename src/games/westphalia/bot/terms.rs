//! What the bot could ask of another power, or offer it.

use super::judgement::Bot;
use crate::games::westphalia::deals::{Good, Pledge, Promise, Term};
use crate::games::westphalia::forecast::Horizon;
use crate::games::westphalia::{Claims, Power, Powers, Situation, Theatre, Track};

/// How far it proposes to move a track.
const TRACK_STEPS: [i32; 5] = [-2, -1, 1, 2, 3];

/// Single terms between the two. The rules weed out those that are impossible.
pub(super) fn single_terms(bot: &Bot, partner: Power) -> Vec<Term> {
    let mut terms = Vec::new();
    for (from, to) in [(bot.me, partner), (partner, bot.me)] {
        let goods = goods(bot, from, to).into_iter();
        terms.extend(goods.map(|good| Term::Transfer { good, from, to }));
        for track in Track::ALL {
            if from == Power::Austria && track.partners().contains(&to) {
                terms.extend(TRACK_STEPS.map(|by| Term::Track {
                    track,
                    by,
                    with: to,
                }));
            }
        }
    }
    if Powers::pair(bot.me, partner) == Term::Peace.parties() {
        terms.push(Term::Peace);
    }
    terms.extend(pledges(bot.now, bot.me, partner));
    terms
}

/// One of the two spares the other's land, and is let alone as it takes a third power's.
pub(super) fn exchanged_promises(now: Situation, one: Power, other: Power) -> Vec<Vec<Term>> {
    let exchange = |(raider, ward)| {
        let promises = [
            (raider, Pledge::NoClaimFrom(ward)),
            (ward, Pledge::NoIntercept(raider)),
        ];
        promises
            .map(|(by, pledge)| Term::Promise(Promise { by, pledge }))
            .to_vec()
    };
    let pairs = [(one, other), (other, one)].into_iter();
    pairs
        .filter(|_| could_meet(now, one, other))
        .map(exchange)
        .collect()
}

/// What `giver` could do for an ally of the bot's, at the bot's expense.
pub(super) fn favours(bot: &Bot, giver: Power, ally: Power) -> Vec<Term> {
    let goods = goods(bot, giver, ally)
        .into_iter()
        .filter(|good| !matches!(good, Good::Units(_)));
    let gifts = goods.map(|good| Term::Transfer {
        good,
        from: giver,
        to: ally,
    });
    gifts.chain(pledges(bot.now, ally, giver)).collect()
}

/// The truce and the promises that would shield `ward` from `foe`, if the two could meet in the coming war.
fn pledges(now: Situation, ward: Power, foe: Power) -> Vec<Term> {
    if !could_meet(now, ward, foe) {
        return Vec::new();
    }
    let promises = [Pledge::NoClaimFrom(ward), Pledge::NoIntercept(ward)].into_iter();
    let promises = promises.map(|pledge| Term::Promise(Promise { by: foe, pledge }));
    promises.chain([Term::Truce(ward, foe)]).collect()
}

fn could_meet(now: Situation, one: Power, other: Power) -> bool {
    let share_a_theatre = Theatre::ALL
        .iter()
        .any(|it| it.admits(one) && it.admits(other));
    share_a_theatre && now.europe.hostile(one, other) && Horizon::of(now.europe).at_war
}

/// What `from` could hand to `to`.
fn goods(bot: &Bot, from: Power, to: Power) -> Vec<Good> {
    let units = bot.now.europe.units[from];
    let surplus = units.saturating_sub(bot.now.muster_limit(from));
    let room = bot
        .now
        .muster_limit(to)
        .saturating_sub(bot.now.europe.units[to]);
    let mut goods = vec![Good::Prestige(1), Good::Prestige(2)];
    goods.extend([surplus.max(2), units].map(|units| Good::Units(units.min(room))));
    goods.extend(cards_of(bot, from).into_iter().map(Good::Card));
    for theatre in Theatre::ALL.into_iter().filter(|it| it.admits(to)) {
        let areas = bot.now.scenario.theatre(theatre).iter();
        // Only where the taker has a foothold, or would gain a whole area.
        let suits = |claims: Claims| {
            claims.count(from) > 0 && (claims.count(to) > 0 || claims.iter().count() == 1)
        };
        let suitable = areas.filter(|&area| suits(bot.now.europe.claims[area]));
        goods.extend(suitable.map(Good::Claim));
    }
    goods.dedup();
    goods
}

/// France cannot win unless the Dutch place a card, so it alone guesses at their hand.
fn cards_of(bot: &Bot, holder: Power) -> Vec<u32> {
    let mut cards = match (holder, bot.me) {
        (Power::Dutch, Power::France) if bot.now.europe.hand_size > 0 => bot.now.unseen_cards(),
        (Power::Dutch, _) => bot.view.hand.clone().unwrap_or_default(),
        _ => Vec::new(),
    };
    cards.extend(bot.now.europe.cards(holder));
    cards
}

/// The value of the card that `term` asks for from the Dutch hand, if it does.
pub(super) fn secret_card_in(now: Situation, term: &Term) -> Option<u32> {
    match *term {
        Term::Transfer {
            good: Good::Card(value),
            from: from @ Power::Dutch,
            ..
        } if now.europe.cards(from).all(|card| card != value) => Some(value),
        _ => None,
    }
}

/// The same, if the bot can only guess at that hand.
pub(super) fn guess_in(bot: &Bot, term: &Term) -> Option<u32> {
    secret_card_in(bot.now, term).filter(|_| bot.me != Power::Dutch)
}

/// About the chance that the Dutch hand holds a card of this value.
pub(super) fn chance_in_hand(bot: &Bot, value: u32) -> f64 {
    let unseen = bot.now.unseen_cards();
    let alike = unseen.iter().filter(|&&card| card == value).count();
    let other = 1.0 - alike as f64 / unseen.len().max(1) as f64;
    1.0 - other.powi(bot.now.europe.hand_size as i32)
}
