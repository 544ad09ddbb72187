//! A power's move, one order at a time. Every order uses something up, so the move ends.

use super::ferry::ferry;
use super::judgement::{Bot, best};
use super::objectives::{GOOD_ODDS, SURE_ODDS, might, objective_worth, prize};
use crate::games::hre::war::{self, Army, Ground, Head, March, Order, Reach};
use crate::games::hre::{Leaders, Place, Troops};

/// How many turns' marching it looks ahead.
const HORIZON: u32 = 3;

pub(super) fn next_move(bot: &Bot) -> Order {
    let ground = Ground::new(bot.now, bot.me);
    let heads = armies(bot);
    let by_land = |&head: &Head| {
        loot(bot, head)
            .or_else(|| march(bot, &ground, head))
            .or_else(|| assault(bot, head))
    };
    heads
        .iter()
        .find_map(by_land)
        .or_else(|| ferry(bot, &ground))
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
    if war::may_attack(now, me, head).is_ok() {
        (chance >= GOOD_ODDS).then_some(Order::Attack(Some(head)))
    } else if chance >= SURE_ODDS && war::may_storm(now, me, head, own).is_ok() {
        Some(Order::Storm(Some(head), None))
    } else {
        war::may_besiege(now, me, head, own)
            .ok()
            .map(|_| Order::Siege(Some(head), None))
    }
}

/// An army sets out once a turn, for the best objective within a few turns' march.
fn march(bot: &Bot, ground: &Ground, head: Head) -> Option<Order> {
    let now = bot.now;
    let (place, leaders) = war::locate(now, bot.me, head).ok()?;
    war::may_set_out(now, bot.me, place, leaders).ok()?;
    if leaders
        .iter()
        .any(|leader| now.realm.campaign.effort(leader).origin.is_some())
    {
        return None;
    }
    let army = column(bot, place, leaders)?;
    let allowance = war::allowance(now, leaders, false);
    let reach = ground.reach(&army, HORIZON * allowance);
    let objectives = reach.destinations().iter().filter_map(|to| {
        let (route, cost) = (reach.route(to), reach.cost(to)?);
        let from = route.iter().rev().nth(1).copied().unwrap_or(place);
        let turns = f64::from(cost.div_ceil(allowance)) + f64::from(cost) / 100.0;
        Some((
            to,
            objective_worth(bot, &army, to, Some(from)) / (turns * turns),
        ))
    });
    let (to, _) =
        best(objectives).filter(|&(_, worth)| worth > objective_worth(bot, &army, place, None))?;
    let troops: Troops = army
        .units
        .iter()
        .map(|&index| &now.realm.units[index])
        .collect();
    let march = March {
        head,
        with: Some(troops),
        route: this_turn(&reach, to, allowance),
        forced: false,
    };
    (!march.route.is_empty() && ground.plan(&march).is_ok()).then_some(Order::March(march))
}

/// The fresh units that would march, less one to hold a province whose card is not yet won.
fn column(bot: &Bot, place: Place, leaders: Leaders) -> Option<Army> {
    let now = bot.now;
    let mut units = war::followers(now, bot.me, place, leaders);
    units.retain(|&index| now.realm.units[index].effort.spent == 0);
    let unsettled = now.scenario[place].card.is_some_and(|card| {
        now.realm.cards[card].holder() != Some(bot.me) && !now.scenario[card].is_reserve()
    });
    if now.realm.taken[place] == Some(bot.me) && unsettled {
        units.pop();
    }
    units.truncate(now.scenario.command(leaders));
    (!units.is_empty() || !leaders.is_empty()).then(|| Army::new(now, place, leaders, units))
}

/// As much of the way as one turn's points allow.
fn this_turn(reach: &Reach, to: Place, halves: u32) -> Vec<Place> {
    let mut route = reach.route(to);
    route.retain(|&step| reach.cost(step).is_some_and(|cost| cost <= halves));
    route
}
