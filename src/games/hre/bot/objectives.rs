//! What it is worth to have an army in a province.

use super::judgement::Bot;
use super::odds::Might;
use crate::games::hre::war::{self, Army};
use crate::games::hre::{Owner, Place, Situation, Status};

/// The least chance at which it attacks, and at which it storms a city that it could besiege.
pub const GOOD_ODDS: f64 = 0.65;
pub const SURE_ODDS: f64 = 0.9;
/// What it is worth to stand in a threatened capital, and to destroy a strength point.
const CAPITAL: f64 = 8.0;
const KILL: f64 = 0.5;

pub(super) fn might(now: Situation, army: &Army) -> Might {
    Might::of(
        now,
        army.units.iter().map(|&index| &now.realm.units[index]),
        0,
        army.leaders,
    )
}

/// What it is worth for an army to be in a province.
pub(super) fn objective_worth(bot: &Bot, army: &Army, place: Place, from: Option<Place>) -> f64 {
    let (now, me, might) = (bot.now, bot.me, might(bot.now, army));
    let chance = might.in_the_field(now, me, place, from);
    let fellow = war::defender(now, place, me.into()).and_then(|owner| now.patron(owner));
    if chance < GOOD_ODDS || fellow.is_some_and(|power| bot.is_fellow(power)) {
        return 0.0;
    }
    let enemies: u32 = now
        .realm
        .units_in(place)
        .filter(|unit| war::bars(now, unit, me.into()))
        .map(|unit| unit.strength)
        .sum();
    let relief = if now.master(place) == Some(me) && enemies > 0 {
        1.0 + stake(bot.now, place)
    } else {
        0.0
    };
    let fight =
        KILL * f64::from(enemies) + relief + prize(bot, place) * capture(bot.now, might, place);
    let station = if might.strength > 0 {
        bot.station(place) / 2.0
    } else {
        0.0
    };
    chance * (fight + station) + guard(bot, might, place) + muster(bot, army, place, from.is_none())
}

/// The chance of taking a province soon, once the field is clear.
fn capture(now: Situation, might: Might, place: Place) -> f64 {
    let chance = might.by_assault(now, place);
    let besieges =
        !now.scenario[place].cities.is_empty() && might.strength > war::defence(now, place.into());
    match (might.strength, besieges) {
        (0, _) => 0.0,
        (_, true) if war::is_besieged(now, place) => 1.0,
        (_, true) if chance < SURE_ODDS => 0.6,
        _ if chance >= GOOD_ODDS => chance,
        _ => 0.0,
    }
}

/// What the loss of a province would cost its master.
fn stake(now: Situation, place: Place) -> f64 {
    now.scenario[place]
        .card
        .map_or(0.0, |card| f64::from(now.scenario[card].value))
}

/// What taking a province gains, in crowns and in harm to a rival.
pub(super) fn prize(bot: &Bot, place: Place) -> f64 {
    let (now, me) = (bot.now, bot.me);
    let Some((card, keeper)) = now.scenario[place].card.zip(war::keeper(now, place.into())) else {
        return 0.0;
    };
    let spared =
        card == now.scenario.landmarks.nurnberg || now.realm.cards[card] == Status::Removed;
    if spared
        || !now.hostile(keeper, me.into())
        || war::restraint(now, me, keeper, place, Some(card)).is_some()
    {
        return 0.0;
    }
    let info = &now.scenario[card];
    if now
        .patron_of(card)
        .is_some_and(|patron| now.realm.allied(patron, me))
    {
        return 1.0 + stake(bot.now, place);
    }
    let left = info
        .provinces
        .filter(|other| now.realm.taken[other] != Some(me))
        .len()
        .max(1);
    let gain = if info.is_reserve() {
        0.0
    } else {
        bot.points(card, me) / left as f64
    };
    // One looted province stops its whole card's income.
    let pays = !info
        .provinces
        .iter()
        .any(|other| now.realm.is_looted(other));
    let harm = match keeper {
        Owner::Power(rival) if bot.is_fellow(rival) => return 0.0,
        Owner::Power(rival) if pays => bot.enmity(rival) * bot.points(card, rival),
        _ => 0.0,
    };
    0.5 + gain + harm
}

/// It stands in its capital when an army that could take it is near.
fn guard(bot: &Bot, might: Might, place: Place) -> f64 {
    let now = bot.now;
    if place != now.scenario.powers[bot.me].capital
        || now.master(place) != Some(bot.me)
        || might.strength == 0
    {
        return 0.0;
    }
    let led = |&near: &Place| {
        now.realm
            .leaders_in(near)
            .iter()
            .any(|it| now.realm.employer(it).is_some())
    };
    let near = now.scenario[place].adjacent.with(place).iter().filter(led);
    let hostile = |near| {
        now.realm
            .land_units_in(near)
            .filter(|unit| now.hostile_unit(unit, bot.me))
            .count() as u32
    };
    if near
        .map(hostile)
        .any(|units| units > war::garrison(now, place.into()) + 1)
    {
        CAPITAL
    } else {
        0.0
    }
}

/// A weak army goes where leaderless units wait, or else where it can recruit.
fn muster(bot: &Bot, army: &Army, place: Place, stays: bool) -> f64 {
    let (now, me) = (bot.now, bot.me);
    let ours = army
        .leaders
        .iter()
        .any(|leader| now.realm.employer(leader) == Some(me));
    if !ours || army.units.len() > 2 || now.master(place) != Some(me) {
        return 0.0;
    }
    let waiting = now
        .realm
        .land_units_in(place)
        .filter(|unit| unit.owner == me.into())
        .count();
    let unled = (now.realm.leaders_in(place) & war::leaders_of(now, me)).is_empty();
    let recruits = now.scenario[place]
        .card
        .is_some_and(|card| now.realm.cards[card].controller() == Some(me));
    let joining = if stays || !(unled || army.units.is_empty()) {
        0
    } else {
        waiting
    };
    joining as f64 + if recruits { 0.3 } else { 0.0 }
}
