//! A power's move, one order at a time. Every order uses something up, so the move ends.

use super::judgement::{Bot, best};
use super::navy;
use super::objectives::{self, GOOD_ODDS, SURE_ODDS, might, objective_worth, prize};
use crate::games::hre::referee::SIDES;
use crate::games::hre::war::{self, Army, Ground, Head, March, Order, Reach};
use crate::games::hre::{Leaders, Place, Power, Troops};

/// How many turns' marching it looks ahead.
const HORIZON: u32 = 3;
/// What an objective is worth if it takes one more turn to reach.
const DELAY: f64 = 0.4;
/// The least that a unit must be worth where it stands, in points, to be left there.
const DETACHMENT: f64 = 1.2;
/// In points, what it would give to keep Sweden bound to the Polish war.
const FREE_SWEDEN: f64 = 4.0;
/// The fewest units that it leaves to a second leader.
const SMALLEST_ARMY: usize = 3;

pub(super) fn next_move(bot: &Bot) -> Order {
    let ground = Ground::new(bot.now, bot.me);
    let by_land = |&head: &Head| {
        loot(bot, head)
            .or_else(|| set_out(bot, &ground, head))
            .or_else(|| assault(bot, head))
    };
    let order = armies(bot).iter().find_map(by_land);
    order
        .or_else(|| navy::next_voyage(bot, &ground).map(Order::Sail))
        .unwrap_or(Order::Halt)
}

/// The Poles first, since they may have to move early. One owner's leaders in a province go together.
fn armies(bot: &Bot) -> Vec<Head> {
    let (now, mut heads) = (bot.now, Vec::new());
    for head in war::heads(now, bot.me).into_iter().rev() {
        let head = match head {
            Head::Poles(_) => head,
            Head::Leaders(one) => {
                let post = |leader| {
                    (
                        now.realm.leaders[leader],
                        now.realm.campaign.effort(leader).origin.is_some(),
                    )
                };
                Head::Leaders(
                    now.realm
                        .leaders
                        .keys()
                        .filter(|other| one.iter().any(|it| post(it) == post(other))),
                )
            }
        };
        if !heads.contains(&head) {
            heads.push(head);
        }
    }
    heads
}

/// A new conquest pays nothing next turn, looted or not.
fn loot(bot: &Bot, head: Head) -> Option<Order> {
    let place = war::may_loot(bot.now, bot.me, head).ok()?;
    let holder = bot.now.realm.cards[bot.now.scenario[place].card?].holder();
    (!holder.is_some_and(|holder| bot.now.realm.allied(holder, bot.me)))
        .then_some(Order::Loot(Some(head)))
}

fn assault(bot: &Bot, head: Head) -> Option<Order> {
    let (now, me) = (bot.now, bot.me);
    let army = war::host(now, me, head).ok()?;
    let (place, might) = (army.place, might(bot.now, &army));
    if war::defender(now, place, me.into()).is_some() {
        let wins = might.in_the_field(now, me, place, None) >= GOOD_ODDS;
        return (wins && war::may_attack(now, me, head).is_ok())
            .then_some(Order::Attack(Some(head)));
    }
    if prize(bot, place) == 0.0 {
        return None;
    }
    let chance = might.by_assault(now, place);
    let own = |fort| fort == place.into();
    let may_besiege = war::may_besiege(now, me, head, own).is_ok();
    let storm_odds = if may_besiege && bot.turns_left() > 0 {
        SURE_ODDS
    } else {
        GOOD_ODDS
    };
    if war::may_attack(now, me, head).is_ok() {
        (chance >= GOOD_ODDS).then_some(Order::Attack(Some(head)))
    } else if chance >= storm_odds && war::may_storm(now, me, head, own).is_ok() {
        Some(Order::Storm(Some(head), None))
    } else {
        may_besiege.then_some(Order::Siege(Some(head), None))
    }
}

/// An army sets out once a turn, by land or sea, for the best objective within a few turns' march.
fn set_out(bot: &Bot, ground: &Ground, head: Head) -> Option<Order> {
    let now = bot.now;
    let (place, leaders) = war::locate(now, bot.me, head).ok()?;
    war::may_set_out(now, bot.me, place, leaders).ok()?;
    if leaders
        .iter()
        .any(|leader| now.realm.campaign.effort(leader).origin.is_some())
    {
        return None;
    }
    let (army, rearguard) = column(bot, place, leaders)?;
    let staying = objective_worth(bot, &army, place, None);
    let by_land =
        best_march(bot, ground, head, &army).map(|(march, worth)| (Order::March(march), worth));
    let by_sea =
        navy::best_landing(bot, ground, &army).map(|(voyage, worth)| (Order::Sail(voyage), worth));
    let (order, _) =
        best(by_land.into_iter().chain(by_sea)).filter(|&(_, worth)| worth > staying)?;
    let masks =
        !war::masks(now, bot.me, place) && war::may_mask(now, bot.me, head, rearguard).is_ok();
    Some(if masks {
        Order::Mask(Some(head), rearguard)
    } else {
        order
    })
}

fn best_march(bot: &Bot, ground: &Ground, head: Head, army: &Army) -> Option<(March, f64)> {
    let allowance = war::allowance(bot.now, army.leaders, false);
    let reach = ground.reach(army, allowance * HORIZON.min(2 + bot.turns_left()));
    let objectives = reach.destinations().iter().filter_map(|to| {
        let cost = reach.cost(to)?;
        let later = cost.div_ceil(allowance).saturating_sub(1);
        let slowly = f64::from(later <= bot.turns_left()) * DELAY.powi(later as i32);
        let forced = forced_chance(bot, army, cost).map(|chance| chance + (1.0 - chance) * slowly);
        let worth = objective_worth(bot, army, to, Some(reach.before(to)?));
        let worth = worth * forced.unwrap_or(slowly) - f64::from(cost) / 1000.0;
        Some((
            (to, forced.is_some()),
            worth - f64::from(!army.leaders.is_empty()) * provocation(bot, &reach, to),
        ))
    });
    let ((to, forced), worth) = best(objectives)?;
    let mut route = reach.route(to);
    route.retain(|&step| forced || reach.cost(step).is_some_and(|cost| cost <= allowance));
    let march = |army: &Army| {
        let head = if army.leaders.is_empty() {
            head
        } else {
            Head::Leaders(army.leaders)
        };
        let with = Some(troops(bot, &army.units));
        let march = March {
            head,
            with,
            route: route.clone(),
            forced,
        };
        (!route.is_empty() && ground.plan(&march).is_ok()).then_some((march, worth))
    };
    let part = (route.last() == Some(&to) && !forced)
        .then(|| detachment(bot, army, &reach, to))
        .flatten();
    part.as_ref().and_then(march).or_else(|| march(army))
}

/// Section 8: what it costs to free Sweden on the way there.
fn provocation(bot: &Bot, reach: &Reach, to: Place) -> f64 {
    let (now, sweden) = (bot.now, Power::Sweden);
    let is_touchy =
        war::sweden_is_bound(now) && !now.realm.allied(bot.me, sweden) && !bot.is_fellow(sweden);
    let frees = is_touchy
        && reach
            .route(to)
            .into_iter()
            .any(|place| war::concerns_sweden(now, place));
    FREE_SWEDEN * f64::from(frees && bot.turns_left() > 0)
}

/// 6.4: the chance of a forced march, if it is needed, allowed, and at least as likely as not.
fn forced_chance(bot: &Bot, army: &Army, cost: u32) -> Option<f64> {
    let figures = bot.now.scenario.war;
    let over = cost
        .checked_sub(figures.march_halves)
        .filter(|&over| over > 0)?;
    let faces = figures.forced_succeeds_up_to as i32 - war::forced_modifier(bot.now, army, over);
    let chance = (f64::from(faces) / f64::from(SIDES)).min(1.0);
    (cost <= war::allowance(bot.now, army.leaders, true) && chance >= 0.5).then_some(chance)
}

/// The worst leader with the fewest units that would do as well there, if an army is left behind.
fn detachment(bot: &Bot, army: &Army, reach: &Reach, to: Place) -> Option<Army> {
    let now = bot.now;
    let leader = army
        .leaders
        .iter()
        .min_by_key(|&it| now.scenario[it].rating)
        .filter(|_| army.leaders.len() > 1)?;
    let worth = |army: &Army| objective_worth(bot, army, to, reach.before(to));
    let most = army
        .units
        .len()
        .saturating_sub(SMALLEST_ARMY)
        .min(now.scenario.command(Leaders::one(leader)));
    let mut parts = (2..=most).map(|size| {
        Army::new(
            now,
            army.place,
            Leaders::one(leader),
            army.units[army.units.len() - size..].to_vec(),
        )
    });
    let whole = worth(army);
    parts.find(|part| worth(part) >= 0.85 * whole)
}

/// The fresh units that would march, and those that are worth more where they stand.
fn column(bot: &Bot, place: Place, leaders: Leaders) -> Option<(Army, Troops)> {
    let now = bot.now;
    let mut units = war::followers(now, bot.me, place, leaders);
    units.retain(|&index| now.realm.units[index].effort.spent == 0);
    let spare = units.split_off(units.len().min(now.scenario.command(leaders)));
    let strength = |units: &[usize]| {
        units
            .iter()
            .map(|&it| now.realm.units[it].strength)
            .sum::<u32>()
    };
    let others = war::presence(now, bot.me, place) - strength(&units);
    let rearguards = (0..units.len().max(1)).map(|size| {
        let more = strength(&units[units.len() - size..]);
        let station = f64::from(size > 0 && others == 0) * objectives::station(bot, place);
        (
            size,
            objectives::guard(bot, place, others, more) + station - DETACHMENT * size as f64,
        )
    });
    let size = best(rearguards).map_or(0, |(size, _)| size);
    let rearguard = troops(bot, &[units.split_off(units.len() - size), spare].concat());
    (!units.is_empty() || !leaders.is_empty())
        .then(|| (Army::new(now, place, leaders, units), rearguard))
}

fn troops(bot: &Bot, units: &[usize]) -> Troops {
    units
        .iter()
        .map(|&index| &bot.now.realm.units[index])
        .collect()
}
