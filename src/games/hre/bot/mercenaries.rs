//! Whom it hires, discharges and has killed (rule 4.2).

use std::collections::BTreeMap;

use super::judgement::{Bot, best};
use super::objectives;
use crate::games::hre::bidding::Lot;
use crate::games::hre::referee::SIDES;
use crate::games::hre::{Arm, Card, Leader, Place, Secrets, Situation, bidding, finances, war};

/// It counts on a leader's saving for at most so many turns.
const SERVICE: u32 = 3;
/// In points: a leader's rating, and a card that it has not got.
const RATING: f64 = 0.8;
const NO_LAND: f64 = 20.0;
/// It sheds idle units once pay takes this share of its income.
const OVERSTRETCHED: f64 = 0.6;
/// So that three powers' lines fit in one order.
const MOST_DISCHARGES: usize = 2;

/// In points. One mercenary leader is enough, for the pay that he saves.
pub(super) fn leader_worth(bot: &Bot, leader: Leader) -> f64 {
    let (now, notables) = (bot.now, bot.now.scenario.notables);
    let turns = f64::from(bot.turns_left().min(SERVICE));
    let army = finances::mercenary_army(now, leader)
        .into_iter()
        .filter(|&it| now.realm.units[it].mercenary);
    let troops = 2.0 * bot.crown() * army.count() as f64;
    let units = match now.realm.employer(leader) {
        Some(employer) if bot.is_fellow(employer) => return troops + RATING,
        _ if !finances::mercenary_leaders(now, bot.me).is_empty() => 0,
        _ => post(bot).map_or(0, |place| own_units(bot, place)),
    };
    let saved = bot.crown()
        * turns
        * units as f64
        * if leader == notables.wallenstein {
            1.0
        } else {
            0.5
        };
    let cards = match leader {
        _ if leader == notables.wallenstein => turns,
        _ => f64::from(turns > 0.0 && [notables.mansfeld, notables.saxe_weimar].contains(&leader)),
    };
    let poached = troops * (1.0 + now.realm.employer(leader).map_or(0.0, |it| bot.enmity(it)));
    saved + poached + RATING * f64::from(now.scenario[leader].rating) - land(bot) * cards
}

/// 4.3: the card that a leader will demand anyway counts towards a bid for him.
pub(super) fn land_for(bot: &Bot, lot: Lot) -> Option<Card> {
    let (now, notables) = (bot.now, bot.now.scenario.notables);
    let demands = [notables.mansfeld, notables.saxe_weimar]
        .map(Lot::Leader)
        .contains(&lot);
    let is_due =
        demands && bot.turns_left() > 0 && bidding::holder_of(now.realm, lot) != Some(bot.me);
    least_card(bot, now)
        .filter(|_| is_due)
        .map(|(card, _)| card)
}

/// The card that it would miss least, and its worth. It never gives its capital away.
pub(super) fn least_card(bot: &Bot, now: Situation) -> Option<(Card, f64)> {
    let capital = now.scenario[now.scenario.powers[bot.me].capital].card;
    let cards = finances::cedable(now, bot.me)
        .iter()
        .filter(|&card| Some(card) != capital);
    best(cards.map(|card| (card, -bot.worth(card, bot.me)))).map(|(card, loss)| (card, -loss))
}

/// Where a new leader would join its largest stack.
pub(super) fn post(bot: &Bot) -> Option<Place> {
    let posts = bidding::leader_posts(bot.now, bot.me).iter();
    posts.max_by_key(|&place| {
        (
            !bot.now.scenario[place].adjacent.is_empty(),
            own_units(bot, place),
        )
    })
}

fn land(bot: &Bot) -> f64 {
    least_card(bot, bot.now).map_or(NO_LAND, |(_, worth)| worth)
}

fn own_units(bot: &Bot, place: Place) -> usize {
    bot.now
        .realm
        .land_units_in(place)
        .filter(|unit| unit.owner == bot.me.into())
        .count()
}

/// The lines of the first round that get rid of leaders and units.
pub(super) fn dismissals(bot: &Bot, secrets: &Secrets) -> Vec<String> {
    if !bot.now.realm.auction.is_opening() || !secrets.bids.dismissals.is_empty() {
        return Vec::new();
    }
    let leaders = finances::mercenary_leaders(bot.now, bot.me)
        .iter()
        .filter_map(|it| part_with(bot, it));
    let prefix = bot.now.scenario.seating.prefix(bot.me);
    leaders
        .chain(idle_units(bot))
        .map(|line| format!("{prefix}{line}"))
        .collect()
}

/// It kills a leader for his lands when they outweigh the risk to his army, and lets Wallenstein go
/// before he asks for more.
fn part_with(bot: &Bot, leader: Leader) -> Option<String> {
    let (now, id) = (bot.now, &bot.now.scenario[leader].id);
    let dies = f64::from(now.scenario.bidding.assassination_succeeds_up_to) / f64::from(SIDES);
    let lands: f64 = now
        .realm
        .ceded_to(leader)
        .iter()
        .map(|card| bot.worth(card, bot.me))
        .sum();
    let army = finances::mercenary_army(now, leader).len() as f64;
    let service = bot.crown() * army * f64::from(bot.turns_left().min(SERVICE));
    if dies * lands > service + (1.0 - dies) * 2.0 * bot.crown() * army {
        Some(format!("assassinate {id}"))
    } else {
        let too_dear = leader == now.scenario.notables.wallenstein
            && bot.crown() * army < land(bot)
            && bot.turns_left() > 0;
        too_dear.then(|| format!("discharge {id}"))
    }
}

/// Mercenaries who have no leader, and guard and score nothing.
fn idle_units(bot: &Bot) -> Vec<String> {
    let (now, me) = (bot.now, bot.me);
    let (pay, income) = (
        finances::upkeep_due(now, me),
        finances::expected_income(now, me),
    );
    if bot.turns_left() == 0 || f64::from(pay) <= OVERSTRETCHED * f64::from(income) {
        return Vec::new();
    }
    let is_idle = |place| {
        now.realm.leaders_in(place).is_empty()
            && objectives::guard(bot, place, 0, war::presence(now, me, place))
                + objectives::station(bot, place)
                < bot.crown()
    };
    let mut idle = BTreeMap::<_, u32>::new();
    for unit in now
        .realm
        .units
        .iter()
        .filter(|it| it.mercenary && it.owner == me.into() && is_idle(it.place))
    {
        *idle.entry((unit.place, unit.arm)).or_default() += 1;
    }
    let line = |((place, arm), count): ((Place, Arm), u32)| {
        format!(
            "discharge {count} {} in {}",
            arm.id(),
            now.scenario[place].id
        )
    };
    idle.into_iter().take(MOST_DISCHARGES).map(line).collect()
}
