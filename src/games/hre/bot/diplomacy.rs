//! Section 5: the alliances and ransoms that it seeks.

use super::judgement::Bot;
use super::votes;
use crate::games::hre::alliances::{self, Good, Term};
use crate::games::hre::{Alliance, Leader, Power, Powers, Situation, View, Whereabouts};

/// Deals struck afterwards do not hold the game up.
pub const READY: &str = "ready firm";
/// It leaves an ally who leads by this much for each turn that is left, and shuns one with half that.
const LEAD_A_TURN: f64 = 1.0;
/// Powers of different camps make common cause against one who is this far ahead of both.
const COMMON_DANGER: f64 = 10.0;
/// It asks other players for something once in this many turns, and makes at most so many offers.
const PATIENCE: u32 = 3;
const MOST_OFFERS: usize = 2;
/// In crowns, for an unrated leader.
const RANSOM: u32 = 2;

/// The Habsburgs and Bavaria against the rest, as it was.
fn camp(power: Power) -> Alliance {
    match power {
        Power::Austria | Power::Spain | Power::Bavaria => Alliance::CatholicLeague,
        Power::France | Power::Sweden | Power::Palatine => Alliance::ProtestantUnion,
    }
}

/// What the seat does in the talks before it is ready.
pub fn initiative(view: &View) -> Option<String> {
    view.mine.iter().find_map(|me| {
        let bot = Bot::new(view.situation(), me);
        let order = desert(&bot)
            .or_else(|| propose(&bot, view))
            .or_else(|| votes::call(&bot))?;
        Some(view.scenario.seating.prefix(me) + &order)
    })
}

/// Whether a power's player is so far ahead that the rest must turn on it.
fn is_runaway(bot: &Bot, power: Power, wariness: f64) -> bool {
    bot.lead(power) * wariness > LEAD_A_TURN * f64::from(bot.turns_left())
}

pub(super) fn is_friend(bot: &Bot, power: Power, other: Power) -> bool {
    let trails = |power| -bot.lead(power) >= COMMON_DANGER;
    let common_cause = camp(power) == camp(other) || (trails(power) && trails(other));
    bot.now.scenario.seating.fellows(power).contains(other)
        || (common_cause && !is_runaway(bot, other, 2.0))
}

fn desert(bot: &Bot) -> Option<String> {
    let mut allies = bot
        .now
        .realm
        .side(bot.me)
        .iter()
        .filter(|&ally| !bot.is_fellow(ally));
    allies
        .any(|ally| is_runaway(bot, ally, 1.0))
        .then(|| "leave".to_owned())
}

/// It never asks for the same thing twice in a turn, nor for an alliance while it awaits an answer.
fn propose(bot: &Bot, view: &View) -> Option<String> {
    let (now, seat) = (bot.now, view.seat?);
    view.offers.may_offer(seat).ok()?;
    let made = view.offers.made_by(seat);
    let to_others = made.clone().filter(|offer| offer.parties.len() > 1);
    let may_ask =
        (now.realm.turn - now.scenario.calendar.first_turn.min(now.realm.turn)) % PATIENCE == 0
            && to_others.clone().count() < MOST_OFFERS;
    let is_waiting = to_others.clone().any(|offer| offer.open);
    let pacts = pacts(bot)
        .into_iter()
        .filter(|_| !is_waiting)
        .map(|term| vec![term]);
    let mut offers = pacts
        .chain(ransoms(bot))
        .filter(|terms| !made.clone().any(|offer| *offer.terms == **terms));
    let terms = offers.find(|terms| {
        alliances::after(now, terms)
            .is_ok_and(|draft| may_ask || (draft.parties - view.mine).is_empty())
    })?;
    let terms: Vec<_> = terms.iter().map(|term| term.text(now.scenario)).collect();
    Some(format!("offer {}", terms.join("; ")))
}

/// It joins an alliance of friends, its camp's first, or founds one with a friend, its own first.
fn pacts(bot: &Bot) -> Vec<Term> {
    let (now, me) = (bot.now, bot.me);
    let mutual = |other| is_friend(bot, me, other) && is_friend(bot, other, me);
    let mut partners = Vec::from_iter(
        Power::EVERY
            .without(me)
            .iter()
            .filter(|&it| mutual(it) && now.realm.alliance[it].is_none()),
    );
    partners.sort_by_key(|&other| (!bot.is_fellow(other), camp(other) != camp(me)));
    let open = [camp(me), Alliance::GermanEntente]
        .into_iter()
        .filter(|_| now.realm.alliance[me].is_none());
    let pacts = open.filter_map(|alliance| {
        let members = now.realm.members(alliance);
        let fits = |&other: &Power| (alliance == camp(me)) == (camp(other) == camp(me));
        let joiners = match members.is_empty() {
            true => Powers::pair(me, partners.iter().copied().find(fits)?),
            false => members.iter().all(mutual).then(|| Powers::one(me))?,
        };
        Some(Term::Alliance(alliance, joiners.iter().collect()))
    });
    pacts.collect()
}

/// It buys back a rated leader of its own, at the price that it would ask itself.
fn ransoms(bot: &Bot) -> impl Iterator<Item = Vec<Term>> {
    let now = bot.now;
    now.realm.leaders.iter().filter_map(move |(leader, at)| {
        let (&Whereabouts::Captive(captor), info) = (at, &now.scenario[leader]) else {
            return None;
        };
        let good = Good::Crowns(ransom(now, leader));
        let wanted = info.rating > 0 && info.nation == Some(bot.me.into()) && bot.turns_left() > 0;
        wanted.then(|| {
            vec![
                Term::Release(leader),
                Term::Transfer {
                    good,
                    from: bot.me,
                    to: captor,
                },
            ]
        })
    })
}

/// In crowns, what it asks and offers for a captive. His own side would give twice that.
pub(super) fn ransom(now: Situation, leader: Leader) -> u32 {
    RANSOM * (1 + now.scenario[leader].rating)
}
