//! Section 3: land for its mercenaries, upgrades, and as large an army as its income bears.

use super::judgement::{Bot, best};
use crate::games::hre::finances::{self, Batch, Line};
use crate::games::hre::standing::Ledger;
use crate::games::hre::{Arm, Leader, Place, Secrets, Situation, View};

/// The most that goes on the army, in percent: of its income in pay, and of its spare crowns in recruits.
const PAY_SHARE: u32 = 45;
const RECRUIT_SHARE: u32 = 50;
/// Every unit draws the same pay, so the best come first.
const RECRUITS: [Arm; 4] = [
    Arm::Gendarme,
    Arm::EliteInfantry,
    Arm::EliteCavalry,
    Arm::Infantry,
];
/// The crowns that a point is worth when a leader wants a card.
const CROWNS_A_POINT: f64 = 2.0;

pub(super) fn finances(bot: &Bot, view: &View, secrets: &Secrets) -> Vec<String> {
    let (now, me) = (bot.now, bot.me);
    let mut ledger = Ledger::new(view, me, secrets);
    for leader in finances::owed_land(ledger.after(), me).iter() {
        grant_land(bot, &mut ledger, leader);
    }
    ledger.upgrade_all(0);
    let keep = ledger.balance() * (100 - RECRUIT_SHARE) / 100;
    for unit in now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm.is_land() && finances::can_rebuild(now, me, unit))
    {
        ledger.add(Line::Rebuild(unit.place), keep);
    }
    if can_pay_more(bot, ledger.after()) && camp(bot, ledger.after()).is_none() {
        appoint(bot, &mut ledger, keep);
    }
    while can_pay_more(bot, ledger.after()) && recruit(bot, &mut ledger, keep) {}
    ledger.orders()
}

/// A leader who wants land every turn gets it only while he saves more pay than it is worth.
fn grant_land(bot: &Bot, ledger: &mut Ledger, leader: Leader) {
    let after = ledger.after();
    let cards = finances::cedable(after, bot.me)
        .iter()
        .map(|card| (card, -bot.points(card, bot.me)));
    let Some((card, loss)) = best(cards) else {
        return;
    };
    let saving = finances::mercenary_army(after, leader).len() as f64;
    if leader != after.scenario.notables.wallenstein || saving >= -loss * CROWNS_A_POINT {
        ledger.add(Line::Cede(card, leader), 0);
    }
}

pub(super) fn can_pay_more(bot: &Bot, after: Situation) -> bool {
    finances::upkeep_due(after, bot.me) * 100 < finances::expected_income(after, bot.me) * PAY_SHARE
}

/// The largest army that has room for a recruit, and stands where one can be had.
fn camp(bot: &Bot, after: Situation) -> Option<Place> {
    let armies = finances::hiring_places(after, bot.me)
        .iter()
        .filter_map(|place| {
            let leaders = after
                .realm
                .leaders_in(place)
                .filter(|leader| after.realm.employer(leader) == Some(bot.me));
            let units = after
                .realm
                .land_units_in(place)
                .filter(|unit| unit.owner == bot.me.into())
                .count();
            let has_room = !leaders.is_empty() && units < after.scenario.command(leaders);
            has_room.then_some((
                place,
                units as f64 + f64::from(after.scenario.best_rating(leaders)),
            ))
        });
    best(armies).map(|(place, _)| place)
}

/// The best leader for sale goes where most units wait, or else to the capital.
fn appoint(bot: &Bot, ledger: &mut Ledger, keep: u32) -> Option<bool> {
    let (after, me) = (ledger.after(), bot.me);
    let own = finances::leaders_for_sale(after, me)
        .iter()
        .filter(|&leader| after.scenario[leader].nation == Some(me.into()));
    let leader = own.max_by_key(|&leader| after.scenario[leader].rating)?;
    let place = finances::posts(after, me, leader)
        .iter()
        .max_by_key(|&place| {
            let units = after
                .realm
                .land_units_in(place)
                .filter(|unit| unit.owner == me.into())
                .count();
            (
                !after.scenario[place].adjacent.is_empty(),
                units,
                place == after.scenario.powers[me].capital,
            )
        })?;
    Some(ledger.add(Line::Leader(leader, place), keep))
}

fn recruit(bot: &Bot, ledger: &mut Ledger, keep: u32) -> bool {
    let Some(place) = camp(bot, ledger.after()) else {
        return false;
    };
    RECRUITS.into_iter().any(|arm| {
        let batch = Batch {
            count: 1,
            arm,
            place,
        };
        let national = ledger.after().spare(bot.me.into(), arm) > 0;
        (national && ledger.add(Line::Buy(batch), keep))
            || (ledger.after().pool(arm) > 0 && ledger.add(Line::Hire(batch), keep))
    })
}
