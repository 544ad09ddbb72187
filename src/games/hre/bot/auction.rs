//! Section 4: it bids for the best bargains first, and in the last round more than the least.

use super::judgement::Bot;
use super::{mercenaries, treasury};
use crate::engine::Chance;
use crate::games::hre::bidding::{self, Bid, Lot};
use crate::games::hre::scoring::Feat;
use crate::games::hre::standing::BidSheet;
use crate::games::hre::{Card, Owner, Power, Realm, Secrets, finances, war};

/// The least that a crown must buy, against its usual worth.
const BARGAIN: f64 = 1.3;
/// The treasury at which it asks half as much, with one turn left.
const SPENDING: f64 = 20.0;
/// In points: an elector's vote, a strength point that needs no pay, and Sweden's freedom.
const VOTE: f64 = 0.3;
const SOLDIER: f64 = 0.4;
const FREEDOM: f64 = 3.0;
/// What a vote gains for each point that hangs on who is emperor.
const VOTE_A_POINT: f64 = 0.06;
/// The share of its treasury that it keeps out of the first round, for defending and raising.
const HELD_BACK: f64 = 0.15;
/// Its judgement of a bargain varies by up to this percentage, so that rivals cannot count on it.
const WHIM: u32 = 30;
/// What it adds to a bid that nobody can answer, since a rival is bidding at the same time.
const MARGIN: f64 = 0.15;

struct Bargain {
    bid: Bid,
    /// Points for each crown.
    rate: f64,
    surcharge: u32,
}

pub(super) fn bids(bot: &Bot, secrets: &Secrets, chance: &mut Chance) -> Vec<String> {
    let (now, me) = (bot.now, bot.me);
    let mut sheet = BidSheet::new(now, me, secrets);
    let least_rate = least_rate(bot);
    let mut bargains = bargains(bot, &sheet, chance);
    bargains.retain(|it| it.rate >= least_rate);
    bargains.sort_by(|one, other| other.rate.total_cmp(&one.rate));
    let mut leaders = 0;
    bargains.retain(|it| {
        let is_new_leader =
            matches!(it.bid.lot, Lot::Leader(leader) if now.realm.employer(leader) != Some(me));
        leaders += u32::from(is_new_leader);
        !is_new_leader || leaders == 1
    });
    let keep = reserve(bot);
    for Bargain {
        mut bid,
        rate,
        surcharge,
    } in bargains
    {
        let affordable = sheet.free().saturating_sub(keep) / surcharge;
        if is_last_round(bot) && now.realm.auction.lead(bid.lot).is_some() {
            let most = f64::from(bid.crowns) * (rate / least_rate).min(1.0 + MARGIN);
            bid.crowns = bid.crowns.max((most.round() as u32).min(affordable));
        }
        if bid.crowns <= affordable {
            sheet.add(bid);
        }
    }
    let dismissals = mercenaries::dismissals(bot, secrets).into_iter();
    dismissals.chain(sheet.orders).collect()
}

/// In points for each crown. Crowns are worth nothing after the game, so a hoard is spent as it ends.
fn least_rate(bot: &Bot) -> f64 {
    let outlets = SPENDING * f64::from(bot.turns_left().pow(2));
    (BARGAIN * bot.crown() * outlets / (outlets + f64::from(bot.now.realm.crowns[bot.me]) + 1.0))
        .max(f64::EPSILON)
}

fn is_last_round(bot: &Bot) -> bool {
    bot.now.realm.auction.round >= bot.now.scenario.options.bidding_rounds
}

/// The least bid that would lead, for each lot.
fn bargains(bot: &Bot, sheet: &BidSheet, chance: &mut Chance) -> Vec<Bargain> {
    let (now, me) = (bot.now, bot.me);
    let mut scratch = now.realm.clone();
    let each = bidding::lots_on_sale(now).into_iter().filter_map(|lot| {
        let ours = bidding::holder_of(now.realm, lot).is_some_and(|it| bot.is_fellow(it));
        let crowns = sheet.raise(lot).filter(|&crowns| {
            !(ours && now.realm.auction.is_opening()) && crowns <= sheet.free()
        })?;
        let with = mercenaries::land_for(bot, lot);
        let crowns = crowns
            .saturating_sub(with.map_or(0, |card| {
                now.scenario[card].value * now.scenario.bidding.land_factor
            }))
            .max(1);
        let surcharge = bidding::surcharge(now, me, lot);
        let whim = 1.0 + f64::from(chance.below(WHIM)) / 100.0;
        let rate = whim * worth(bot, &mut scratch, lot) / f64::from(crowns * surcharge);
        let at = matches!(lot, Lot::Leader(_))
            .then(|| mercenaries::post(bot))
            .flatten();
        Some(Bargain {
            bid: Bid {
                lot,
                crowns,
                at,
                with,
            },
            rate,
            surcharge,
        })
    });
    each.collect()
}

/// Next turn's shortfall in pay, and in the first round a share for the later ones.
fn reserve(bot: &Bot) -> u32 {
    let (now, me) = (bot.now, bot.me);
    let shortfall =
        finances::upkeep_due(now, me).saturating_sub(finances::expected_income(now, me));
    let held_back = f64::from(now.realm.auction.is_opening() && !is_last_round(bot)) * HELD_BACK;
    u32::from(bot.turns_left() > 0) * shortfall
        + (held_back * f64::from(now.realm.crowns[me])) as u32
}

/// In points.
fn worth(bot: &Bot, scratch: &mut Realm, lot: Lot) -> f64 {
    let now = bot.now;
    match lot {
        Lot::Card(card) => card_worth(bot, scratch, card),
        Lot::Leader(leader) => mercenaries::leader_worth(bot, leader),
        Lot::Marauders(place)
            if now.master(place) == Some(bot.me) || treasury::can_pay_more(bot, now) =>
        {
            2.0 * bot.crown() * f64::from(bidding::value_of(now, lot))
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
    let otherwise = rival.map_or(0.0, |rival| bot.if_won(scratch, cards, rival));
    let loser = rival.or(now.realm.cards[head].holder());
    let besides = besides_points(bot, head, bot.me)
        + loser.map_or(0.0, |it| bot.enmity(it) * besides_points(bot, head, it));
    // A card that an enemy stands in, or can soon take, may not be its own for long.
    let provinces = now.scenario[head].provinces.iter();
    let risk = provinces
        .map(|place| {
            bot.threats()
                .chance_to_fall(now, place, war::presence(now, bot.me, place))
        })
        .fold(1.0, f64::min);
    let kept = if now.scenario[head].provinces.is_empty() {
        1.0
    } else {
        1.0 - risk / 4.0
    };
    kept * (bot.if_won(scratch, cards, bot.me) - otherwise + besides)
}

/// Its vote, its army, its die of income, and the end of the Polish war.
fn besides_points(bot: &Bot, card: Card, power: Power) -> f64 {
    let (now, landmarks) = (bot.now, bot.now.scenario.landmarks);
    let is_crown = |feat| {
        matches!(
            feat,
            Feat::Emperor | Feat::NotEmperor | Feat::CatholicEmperor | Feat::ProtestantEmperor
        )
    };
    let on_the_crown = now.scenario.bonuses[power]
        .iter()
        .filter(|it| is_crown(it.feat))
        .map(|it| it.points.abs());
    let vote = f64::from(now.scenario[card].elector)
        * (VOTE + VOTE_A_POINT * f64::from(on_the_crown.sum::<i32>()));
    let army = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm.is_land() && unit.owner == Owner::Minor(card));
    let soldiers = if card == landmarks.poland {
        0
    } else {
        army.count()
    };
    let die =
        3.5 * f64::from(card == landmarks.turkey) + 1.75 * f64::from(card == landmarks.poland);
    let frees = power == Power::Sweden && card == landmarks.poland && war::sweden_is_bound(now);
    let lasting = SOLDIER * soldiers as f64 + bot.crown() * die + FREEDOM * f64::from(frees) / 3.0;
    vote + lasting * f64::from(bot.turns_left().min(3))
}
