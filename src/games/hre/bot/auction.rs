//! Section 4: it bids the least that leads, for the best bargains first.

use super::judgement::Bot;
use super::treasury;
use crate::engine::Chance;
use crate::games::hre::bidding::{self, Bid, Lot};
use crate::games::hre::standing::BidSheet;
use crate::games::hre::{Card, Leader, Owner, Place, Realm, Secrets, Status, finances};

/// The most crowns that it pays for a point.
const CROWNS_A_POINT: f64 = 5.0;
/// In points: an elector's vote, and a strength point that needs no pay.
const VOTE: f64 = 1.0;
const SOLDIER: f64 = 0.4;
/// Its judgement of a bargain varies by up to this percentage, so that rivals cannot count on it.
const WHIM: u32 = 40;

pub(super) fn bids(bot: &Bot, secrets: &Secrets, chance: &mut Chance) -> Vec<String> {
    let (now, me) = (bot.now, bot.me);
    let (mut sheet, mut scratch) = (BidSheet::new(now, me, secrets), now.realm.clone());
    let mut bargains = Vec::new();
    for lot in bidding::lots_on_sale(now) {
        let unchallenged = now.realm.auction.is_opening()
            && bidding::holder_of(now.realm, lot).is_some_and(|it| bot.is_fellow(it));
        let Some(crowns) = sheet
            .raise(lot)
            .filter(|&crowns| !unchallenged && crowns <= sheet.free())
        else {
            continue;
        };
        let cost = crowns * bidding::surcharge(now, me, lot);
        let value = worth(bot, &mut scratch, lot) * CROWNS_A_POINT / f64::from(cost);
        let at = matches!(lot, Lot::Leader(_))
            .then(|| main_army(bot).map(|(place, _)| place))
            .flatten();
        if value >= 1.0 {
            let whim = f64::from(100 + chance.below(WHIM));
            bargains.push((
                value * whim,
                cost,
                Bid {
                    at,
                    ..Bid::new(lot, crowns)
                },
            ));
        }
    }
    bargains.sort_by(|one, other| other.0.total_cmp(&one.0));
    let keep = reserve(bot);
    for (_, cost, bid) in bargains {
        if sheet.free() >= keep + cost {
            sheet.add(bid);
        }
    }
    sheet.orders
}

/// Next turn's shortfall in pay, and in the first round a third for defending and raising.
fn reserve(bot: &Bot) -> u32 {
    let (now, me) = (bot.now, bot.me);
    let last = now.realm.turn >= now.scenario.calendar.turns;
    let pay = if last {
        0
    } else {
        finances::upkeep_due(now, me).saturating_sub(finances::expected_income(now, me))
    };
    let opening = now.realm.auction.is_opening() && now.scenario.options.bidding_rounds > 1;
    pay + if opening { now.realm.crowns[me] / 3 } else { 0 }
}

/// In points.
fn worth(bot: &Bot, scratch: &mut Realm, lot: Lot) -> f64 {
    let now = bot.now;
    match lot {
        Lot::Card(card) => card_worth(bot, scratch, card),
        Lot::Leader(leader) => leader_worth(bot, leader),
        Lot::Marauders(place)
            if now.master(place) == Some(bot.me) || treasury::can_pay_more(bot, now) =>
        {
            SOLDIER * f64::from(bidding::value_of(now, lot))
        }
        Lot::Marauders(_) => 0.0,
    }
}

/// Against its going to whoever leads the bidding.
fn card_worth(bot: &Bot, scratch: &mut Realm, head: Card) -> f64 {
    let (now, cards) = (bot.now, bidding::sold_with(bot.now, head));
    let rival = now
        .realm
        .auction
        .lead(Lot::Card(head))
        .map(|lead| lead.power);
    let otherwise = rival.map_or(0.0, |rival| bot.if_controlled(scratch, cards, rival));
    let army = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm.is_land() && unit.owner == Owner::Minor(head));
    let vote = if now.scenario[head].elector {
        VOTE
    } else {
        0.0
    };
    // A looted card pays nothing for a while.
    let exposed = now.realm.cards[head] != Status::Independent
        && now.scenario[head]
            .provinces
            .iter()
            .any(|place| now.realm.is_looted(place));
    let worth = bot.if_controlled(scratch, cards, bot.me) - otherwise
        + vote
        + SOLDIER * army.count() as f64;
    if exposed { worth / 2.0 } else { worth }
}

/// One mercenary leader is enough, for the pay that he saves.
fn leader_worth(bot: &Bot, leader: Leader) -> f64 {
    let (now, notables) = (bot.now, bot.now.scenario.notables);
    if now.realm.employer(leader) == Some(bot.me) {
        return SOLDIER * 2.0 * finances::mercenary_army(now, leader).len() as f64;
    }
    let Some((_, units)) =
        main_army(bot).filter(|_| finances::mercenary_leaders(now, bot.me).is_empty())
    else {
        return 0.0;
    };
    let saved = if leader == notables.wallenstein {
        1.0
    } else {
        0.5
    };
    let wants_land = [
        notables.wallenstein,
        notables.mansfeld,
        notables.saxe_weimar,
    ]
    .contains(&leader);
    SOLDIER * (saved * units as f64 + f64::from(now.scenario[leader].rating))
        - f64::from(wants_land)
}

/// Its largest stack that a new leader could join.
fn main_army(bot: &Bot) -> Option<(Place, usize)> {
    let units = |place| {
        bot.now
            .realm
            .land_units_in(place)
            .filter(|unit| unit.owner == bot.me.into())
            .count()
    };
    bidding::leader_posts(bot.now, bot.me)
        .iter()
        .map(|place| (place, units(place)))
        .max_by_key(|&(_, units)| units)
}
