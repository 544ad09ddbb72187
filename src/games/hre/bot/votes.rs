//! Rule 5.2: elections and diets.

use super::judgement::Bot;
use crate::games::hre::alliances::{self, Decree, Motion};
use crate::games::hre::{Power, Powers, Situation, Status, Unit};

/// In points.
const FRIENDLY_EMPEROR: f64 = 1.0;
const WORTH_A_VOTE: f64 = 1.5;
/// So many of a rival's national units in the Empire are worth a ban.
const INTRUDERS: usize = 3;

pub(super) fn call(bot: &Bot) -> Option<String> {
    let (now, me) = (bot.now, bot.me);
    let may = |motion| alliances::caller(now, Powers::one(me), motion).is_ok();
    if may(Motion::Election) && pretender(bot).is_some() {
        return Some("call election".to_owned());
    }
    let passes = |decree| {
        let backers = alliances::voters(now).filter(|voter| favours(&bot.as_power(voter), decree));
        votes_of(now, backers) >= now.scenario.alliances.majority
    };
    let mut open = Decree::ALL
        .into_iter()
        .filter(|&decree| may(Motion::Diet(decree)));
    let decree = open.find(|&decree| favours(bot, decree) && passes(decree))?;
    Some(format!("call diet {}", decree.id()))
}

pub(super) fn vote(bot: &Bot) -> &'static str {
    match bot.now.realm.motion() {
        Some(Motion::Diet(decree)) if favours(bot, decree) => "yes",
        Some(Motion::Diet(_)) => "no",
        _ => candidate(bot).id(),
    }
}

pub(super) fn candidate(bot: &Bot) -> Power {
    pretender(bot).unwrap_or(bot.me)
}

/// A truce suits a side that is overrun, or a player who leads on the last turn. A ban suits a side
/// that it does not bind, when it would keep enemies out.
fn favours(bot: &Bot, decree: Decree) -> bool {
    let (now, side) = (bot.now, bot.now.realm.side(bot.me));
    let foreigners = [Power::France, Power::Spain, Power::Sweden];
    let banned = |among: Powers| {
        let is_banned = |unit: &&Unit| {
            unit.arm.is_land()
                && now.scenario[unit.place].in_empire
                && foreigners
                    .iter()
                    .any(|&it| among.contains(it) && unit.nation() == Some(it.into()))
        };
        now.realm.units.iter().filter(is_banned).count()
    };
    let fellows = now.scenario.seating.fellows(bot.me);
    match decree {
        Decree::Truce => {
            side.iter().any(|it| is_overrun(now, it))
                || (bot.turns_left() == 0 && bot.lead(bot.me) > 0.0)
        }
        Decree::Ban => {
            banned(fellows) == 0
                && banned(Power::EVERY - side - fellows) >= INTRUDERS + banned(side)
        }
    }
}

/// The candidate whom most electors would prefer to the emperor, if they are enough and it is
/// one of them. Every bot works out the same one.
fn pretender(bot: &Bot) -> Option<Power> {
    let (now, mut scratch) = (bot.now, bot.now.realm.clone());
    let voters = Vec::from_iter(
        alliances::voters(now)
            .iter()
            .map(|voter| bot.as_power(voter)),
    );
    let challengers = Power::ALL
        .into_iter()
        .filter(|&power| now.emperor() != Some(power));
    let parties = challengers.map(|candidate| {
        scratch.cards[now.scenario.landmarks.hre] = Status::Controlled(candidate);
        let backs = |voter: &&Bot| {
            let is_friend = |power| f64::from(now.realm.allied(voter.me, power));
            let friendship = is_friend(candidate) - now.emperor().map_or(0.0, is_friend);
            voter.prefers(&scratch, Power::ALL) + friendship * FRIENDLY_EMPEROR > WORTH_A_VOTE
        };
        let backers: Powers = voters.iter().filter(backs).map(|voter| voter.me).collect();
        (votes_of(now, backers), candidate, backers)
    });
    let (votes, candidate, backers) =
        parties.max_by_key(|&(votes, candidate, _)| (votes, alliances::votes(now, candidate)))?;
    (votes >= now.scenario.alliances.majority && backers.contains(bot.me)).then_some(candidate)
}

fn votes_of(now: Situation, powers: Powers) -> u32 {
    powers
        .iter()
        .map(|power| alliances::votes(now, power))
        .sum()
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
