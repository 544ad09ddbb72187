//! What it is worth to have an army in a province.

use super::judgement::Bot;
use super::odds::Might;
use crate::games::hre::war::{self, Army};
use crate::games::hre::{Owner, Place, Situation, Status};

/// The least chance at which it attacks, and at which it storms a city that it could besiege.
pub const GOOD_ODDS: f64 = 0.65;
pub const SURE_ODDS: f64 = 0.85;
/// In points: a strength point of its own, and of a rival's before its enmity is counted.
const SOLDIER: f64 = 0.4;
const KILL: f64 = 0.3;
/// A home cannot be bought from it, and so is worth more than another card.
const HOME: f64 = 1.7;
const CAPITAL: f64 = 4.0;
/// How much of a province is saved by driving an enemy from it.
const RELIEF: f64 = 0.7;
/// A conquest pays late, and may not be kept. This is its share of a card for each of three turns left.
const CONQUEST: f64 = 0.3;
/// In points, for a weak army: a unit that waits for a leader, and a province where it can hire.
const JOINING: f64 = 0.5;
const CAMP: f64 = 0.8;
/// The chance that an enemy who could take a province tries to.
const ATTACK_COMES: f64 = 0.25;
/// The chance that an army which is outnumbered where it stands is fallen upon.
const AMBUSH: f64 = 0.2;
/// What a dynastic point for occupation is worth long before the game's end.
const EARLY_STATION: f64 = 0.2;

pub(super) fn might(now: Situation, army: &Army) -> Might {
    Might::of(
        now,
        army.units.iter().map(|&index| &now.realm.units[index]),
        0,
        army.leaders,
    )
}

/// What it is worth for an army to be in a province. With no `from` it stays where it is.
pub(super) fn objective_worth(bot: &Bot, army: &Army, place: Place, from: Option<Place>) -> f64 {
    let (now, me, might) = (bot.now, bot.me, might(bot.now, army));
    let chance = might.in_the_field(now, me, place, from);
    let enemy = war::defender(now, place, me.into()).and_then(|owner| now.patron(owner));
    if chance < GOOD_ODDS || enemy.is_some_and(|power| bot.is_fellow(power)) {
        return 0.0;
    }
    let afield = now
        .realm
        .units_in(place)
        .filter(|unit| war::bars(now, unit, me.into()));
    let enemies: u32 = afield.map(|unit| unit.strength).sum();
    let others = war::presence(now, me, place) - if from.is_none() { might.strength } else { 0 };
    let kill = (KILL + SOLDIER * enemy.map_or(0.0, |it| bot.enmity(it))) * f64::from(enemies);
    let relief = if enemies > 0 {
        RELIEF * stake(bot, place)
    } else {
        0.0
    };
    let station = f64::from(might.strength > 0 && others == 0) * station(bot, place);
    let won = kill + relief + station + prize(bot, place) * capture(now, might, place);
    let lost = SOLDIER
        * f64::from(might.strength)
        * (1.0 - chance + exposure(bot, place, might.strength + others));
    chance * won - lost
        + guard(bot, place, others, might.strength)
        + muster(bot, army, place, from.is_none())
}

/// The points for occupation count only when the game ends.
pub(super) fn station(bot: &Bot, place: Place) -> f64 {
    bot.station(place) * (1.0 / f64::from(1 + bot.turns_left())).max(EARLY_STATION)
}

/// The chance of taking a province soon, once the field is clear.
pub(super) fn capture(now: Situation, might: Might, place: Place) -> f64 {
    let chance = might.by_assault(now, place);
    let has_city = !now.scenario[place].cities.is_empty();
    match has_city && might.strength >= war::defence(now, place.into()) {
        _ if might.strength == 0 => 0.0,
        true if chance < SURE_ODDS => {
            (0.45 + 0.15 * f64::from(might.rating) + 0.25 * f64::from(war::is_besieged(now, place)))
                .max(chance)
        }
        _ if chance >= GOOD_ODDS => chance,
        _ => 0.0,
    }
}

/// What the loss of a province would cost its player.
pub(super) fn stake(bot: &Bot, place: Place) -> f64 {
    let now = bot.now;
    let master = now.master(place).filter(|&master| bot.is_fellow(master));
    let Some((card, master)) = now.scenario[place].card.zip(master) else {
        return 0.0;
    };
    let info = &now.scenario[card];
    if info.is_reserve() {
        return 2.0 * bot.crown() * f64::from(now.share(place));
    }
    let left = info
        .provinces
        .filter(|other| now.master(other) == Some(master))
        .len();
    let dearness = match info.home_of() == Some(master) {
        true if info.provinces.contains(now.scenario.powers[master].capital) => CAPITAL,
        true => HOME,
        false => 1.0,
    };
    dearness * bot.worth(card, master) / left as f64
}

/// What taking a province gains, for itself and in harm to a rival.
pub(super) fn prize(bot: &Bot, place: Place) -> f64 {
    let (now, me) = (bot.now, bot.me);
    let Some((card, keeper)) = now.scenario[place].card.zip(war::keeper(now, place.into())) else {
        return 0.0;
    };
    let spared =
        card == now.scenario.landmarks.nurnberg || now.realm.cards[card] == Status::Removed;
    let rival = now.patron(keeper);
    if spared
        || !now.hostile(keeper, me.into())
        || rival.is_some_and(|it| bot.is_fellow(it))
        || war::restraint(now, me, keeper, place, Some(card)).is_some()
    {
        return 0.0;
    }
    let (info, enmity) = (&now.scenario[card], rival.map_or(0.0, |it| bot.enmity(it)));
    if let Some(patron) = now
        .patron_of(card)
        .filter(|&patron| now.realm.allied(patron, me))
    {
        return (-bot.enmity(patron)).max(0.0) * bot.worth(card, patron)
            / info.provinces.len() as f64;
    }
    let pays = !now.realm.is_looted(place) && bot.turns_left() > 0;
    let loot = f64::from(pays)
        * bot.crown()
        * f64::from(now.share(place))
        * (1.0 + enmity * f64::from(info.is_reserve()));
    if info.is_reserve() {
        return loot;
    }
    // 4.7: a home that is won back pays at once.
    let gain = match info.home_of() == Some(me) {
        true => HOME,
        false => CONQUEST * f64::from(bot.turns_left().min(3)),
    };
    let harm = rival.map_or(0.0, |rival| enmity * bot.worth(card, rival));
    let left = info
        .provinces
        .filter(|other| now.realm.taken[other] != Some(me))
        .len()
        .max(1) as u32;
    let in_time = f64::from(left <= 1 + bot.turns_left());
    loot + in_time * (gain * bot.worth(card, me) + harm) / f64::from(left)
}

/// What `more` strength in a province adds to its safety, beside `others` that are there.
pub(super) fn guard(bot: &Bot, place: Place, others: u32, more: u32) -> f64 {
    let stake = stake(bot, place);
    if stake == 0.0 {
        return 0.0;
    }
    let falls = |units| bot.threats().chance_to_fall(bot.now, place, units);
    // 7.1: a conquest with nobody in it is lost without any enemy.
    let abandoned = others == 0 && more > 0 && bot.now.realm.taken[place].is_some();
    stake * (ATTACK_COMES * (falls(others) - falls(others + more)) + f64::from(abandoned) / 2.0)
}

/// The chance that so much strength is beaten in a province before it can move again.
fn exposure(bot: &Bot, place: Place, strength: u32) -> f64 {
    let has_walls = !bot.now.scenario[place].cities.is_empty()
        && !war::is_held_against(bot.now, place.into(), bot.me.into());
    AMBUSH * f64::from(!has_walls && bot.threats().at(bot.now, place) > 1.3 * f64::from(strength))
}

/// A weak army goes where leaderless units wait, or else where it can recruit.
fn muster(bot: &Bot, army: &Army, place: Place, stays: bool) -> f64 {
    let (now, me) = (bot.now, bot.me);
    let ours = army
        .leaders
        .iter()
        .any(|leader| now.realm.employer(leader) == Some(me));
    if !ours || army.units.len() > 2 || bot.turns_left() == 0 {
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
    let joining = if stays || !unled { 0 } else { waiting };
    JOINING * joining as f64
        + CAMP * f64::from(recruits && war::keeper(now, place.into()) == Some(Owner::Power(me)))
}
