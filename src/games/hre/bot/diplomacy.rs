//! Section 5: alliances, offers and votes.

use super::judgement::Bot;
use crate::games::hre::alliances::{self, Decree, Good, Motion, Offer, Term};
use crate::games::hre::{
    Alliance, Power, Powers, Situation, Status, Unit, View, Whereabouts, scoring,
};

/// Deals struck afterwards do not hold the game up.
pub const READY: &str = "ready firm";

/// It will not ally with a power that leads by the first figure, and leaves one that leads by the second.
const WARY_OF_LEAD: f64 = 6.0;
const LEAVES_AT_LEAD: f64 = 12.0;
/// It asks again for an alliance after this many turns.
const PATIENCE: u32 = 3;
/// In points.
const CROWN: f64 = 0.25;
const UNIT: f64 = 0.5;
const LEADER: f64 = 0.75;
const FRIENDLY_EMPEROR: f64 = 2.0;
const WORTH_A_VOTE: f64 = 3.0;

/// The Habsburgs and Bavaria against the rest, as it was.
fn camp(power: Power) -> Alliance {
    match power {
        Power::Austria | Power::Spain | Power::Bavaria => Alliance::CatholicLeague,
        Power::France | Power::Sweden | Power::Palatine => Alliance::ProtestantUnion,
    }
}

/// Answers the first offer that waits for this seat.
pub fn reply(view: &View) -> Option<String> {
    let seat = view.seat?;
    let offer = view.offers.open().find(|offer| offer.awaits(seat))?;
    let (me, _) = view.own().next()?;
    let accepts = accepts(&Bot::new(view.situation(), me), offer, view.mine);
    Some(format!(
        "{} {}",
        if accepts { "accept" } else { "decline" },
        offer.code
    ))
}

/// What the seat does in the pause before it is ready.
pub fn initiative(view: &View) -> Option<String> {
    view.mine.iter().find_map(|me| {
        let bot = Bot::new(view.situation(), me);
        let order = desert(&bot)
            .or_else(|| propose(&bot, view))
            .or_else(|| call(&bot))?;
        Some(view.scenario.seating.prefix(me) + &order)
    })
}

fn is_friend(bot: &Bot, power: Power, other: Power) -> bool {
    let fellows = bot.now.scenario.seating.fellows(power);
    fellows.contains(other) || (camp(power) == camp(other) && bot.lead(other) < WARY_OF_LEAD)
}

fn desert(bot: &Bot) -> Option<String> {
    let mut allies = bot
        .now
        .realm
        .side(bot.me)
        .iter()
        .filter(|&ally| !bot.is_fellow(ally));
    allies
        .any(|ally| bot.lead(ally) >= LEAVES_AT_LEAD)
        .then(|| "leave".to_owned())
}

/// It joins its camp's alliance, or founds it with a friend. It never asks twice in a turn.
fn propose(bot: &Bot, view: &View) -> Option<String> {
    let (now, me, seat) = (bot.now, bot.me, view.seat?);
    if now.realm.alliance[me].is_some()
        || now.realm.turn % PATIENCE != 1
        || view.offers.may_offer(seat).is_err()
    {
        return None;
    }
    let members = now.realm.members(camp(me));
    let mutual = |other| is_friend(bot, me, other) && is_friend(bot, other, me);
    let mut partners: Vec<_> = Power::EVERY
        .without(me)
        .iter()
        .filter(|&other| mutual(other))
        .collect();
    partners.sort_by_key(|&other| !bot.is_fellow(other));
    let founders = partners
        .into_iter()
        .filter(|_| members.is_empty())
        .map(|other| vec![me, other]);
    let joiner = (!members.is_empty() && members.iter().all(mutual)).then(|| vec![me]);
    let mut terms = founders
        .chain(joiner)
        .map(|powers| [Term::Alliance(camp(me), powers)]);
    let fresh = |terms: &[Term; 1]| {
        !view
            .offers
            .made_by(seat)
            .any(|offer| *offer.terms == *terms)
    };
    let [term] = terms.find(|terms| fresh(terms) && alliances::after(now, terms).is_ok())?;
    Some(format!("offer {}", term.text(now.scenario)))
}

fn accepts(bot: &Bot, offer: &Offer, mine: Powers) -> bool {
    let now = bot.now;
    let Ok(draft) = alliances::after_offer(now, offer) else {
        return false;
    };
    let allies = |power| draft.realm.side(power) - now.realm.side(power);
    let welcome = mine.iter().all(|power| {
        allies(power)
            .iter()
            .all(|other| is_friend(bot, power, other))
    });
    let gain = bot.prefers(&draft.realm, Power::ALL)
        + offer
            .terms
            .iter()
            .map(|term| besides_points(bot.now, term, mine))
            .sum::<f64>();
    let winning = !(scoring::front_runners(draft.situation()) & mine).is_empty();
    let tolerable = offer.terms.iter().all(|term| match term {
        Term::Peace => winning,
        // It could not remember a promise.
        Term::Promise(power, _) => !mine.contains(*power),
        _ => true,
    });
    welcome && tolerable && gain >= 0.0
}

fn besides_points(now: Situation, term: &Term, mine: Powers) -> f64 {
    let ours = |power: Power| f64::from(mine.contains(power));
    match *term {
        Term::Transfer { good, from, to } => {
            let worth = match good {
                Good::Crowns(crowns) => CROWN * f64::from(crowns),
                Good::Units(units, ..) | Good::Mercenaries(units, ..) => UNIT * f64::from(units),
                // Its income and its vote, besides its points.
                Good::Card(card) => f64::from(now.scenario[card].value),
            };
            worth * (ours(to) - ours(from))
        }
        Term::Release(leader) => {
            let held = matches!(now.realm.leaders[leader], Whereabouts::Captive(captor) if mine.contains(captor));
            let worth = LEADER * f64::from(1 + now.scenario[leader].rating);
            worth * (alliances::homeward(now, leader).map_or(0.0, ours) - f64::from(held) / 2.0)
        }
        _ => 0.0,
    }
}

fn call(bot: &Bot) -> Option<String> {
    let (now, me) = (bot.now, bot.me);
    let may = |motion| alliances::caller(now, Powers::one(me), motion).is_ok();
    if may(Motion::Election) && pretender(bot).is_some() {
        return Some("call election".to_owned());
    }
    let votes: u32 = now
        .realm
        .side(me)
        .iter()
        .map(|ally| alliances::votes(now, ally))
        .sum();
    let passes = votes >= now.scenario.alliances.majority;
    (may(Motion::Diet(Decree::Truce)) && passes && is_overrun(now, me))
        .then(|| "call diet truce".to_owned())
}

pub(super) fn vote(bot: &Bot) -> &'static str {
    let (now, me) = (bot.now, bot.me);
    match now.realm.motion() {
        Some(Motion::Diet(_))
            if now
                .emperor()
                .is_some_and(|emperor| now.realm.allied(emperor, me)) =>
        {
            "yes"
        }
        Some(Motion::Diet(_)) => "no",
        _ => pretender(bot).unwrap_or(me).id(),
    }
}

/// The candidate whom most electors would prefer to the emperor, if they are enough and it is
/// one of them. Every bot works out the same one.
fn pretender(bot: &Bot) -> Option<Power> {
    let (now, mut scratch) = (bot.now, bot.now.realm.clone());
    let challengers = Power::ALL
        .into_iter()
        .filter(|&power| now.emperor() != Some(power));
    let parties = challengers.map(|candidate| {
        scratch.cards[now.scenario.landmarks.hre] = Status::Controlled(candidate);
        let backers = alliances::voters(now).filter(|me| {
            let voter = Bot {
                now,
                me,
                scores: bot.scores.clone(),
            };
            // It backs its own side, and any other only against an emperor who is winning.
            let has_cause = now.realm.allied(me, candidate)
                || now.emperor().is_none_or(|it| voter.lead(it) > 0.0);
            has_cause
                && voter.prefers(&scratch, Power::ALL)
                    + f64::from(now.realm.allied(me, candidate)) * FRIENDLY_EMPEROR
                    > WORTH_A_VOTE
        });
        (
            backers
                .iter()
                .map(|voter| alliances::votes(now, voter))
                .sum::<u32>(),
            candidate,
            backers,
        )
    });
    let (votes, candidate, backers) =
        parties.max_by_key(|&(votes, candidate, _)| (votes, alliances::votes(now, candidate)))?;
    (votes >= now.scenario.alliances.majority && backers.contains(bot.me)).then_some(candidate)
}

/// Whether more enemies stand in a power's provinces of the Empire than it has units.
fn is_overrun(now: Situation, power: Power) -> bool {
    let land = now.realm.units.iter().filter(|unit| unit.arm.is_land());
    let invades = |unit: &&Unit| {
        now.hostile_unit(unit, power)
            && now.master(unit.place) == Some(power)
            && now.scenario[unit.place].in_empire
    };
    land.clone().filter(invades).count() > land.filter(|unit| unit.owner == power.into()).count()
}
