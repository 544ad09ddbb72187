//! Section 3: land for its mercenaries, upgrades, guards, and as large an army as its income bears.

use super::judgement::{Bot, best};
use super::{mercenaries, navy, objectives};
use crate::games::hre::finances::{self, Batch, Line};
use crate::games::hre::standing::Ledger;
use crate::games::hre::{Arm, Leader, Place, Power, Secrets, Situation, View, war};

/// The most that goes on the army: of its income in pay, and of its spare crowns in recruits.
const PAY_SHARE: f64 = 0.36;

const RECRUIT_SHARE: f64 = 0.5;
/// Every unit draws the same pay, so the best come first.
const RECRUITS: [Arm; 4] = [
    Arm::Gendarme,
    Arm::EliteInfantry,
    Arm::EliteCavalry,
    Arm::Infantry,
];
/// The crowns that a guard costs over the turns that he is needed, and the most guards in one place.
const GUARD_COST: f64 = 4.0;
const MOST_GUARDS: u32 = 6;
/// So many units with no leader are worth buying one.
const LEADERLESS: usize = 3;

pub(super) fn finances(bot: &Bot, view: &View, secrets: &Secrets) -> Vec<String> {
    let (now, me) = (bot.now, bot.me);
    let mut ledger = Ledger::new(view, me, secrets);
    for leader in finances::owed_land(ledger.after(), me).iter() {
        grant_land(bot, &mut ledger, leader);
    }
    ledger.upgrade_all(0);
    for card in finances::convertible(ledger.after(), me).iter() {
        ledger.add(Line::Convert(card), 0);
    }
    guard_homes(bot, &mut ledger);
    let keep = (f64::from(ledger.balance()) * (1.0 - RECRUIT_SHARE)) as u32;
    for unit in now
        .realm
        .units
        .iter()
        .filter(|unit| finances::can_rebuild(now, me, unit))
    {
        ledger.add(Line::Rebuild(unit.place), keep);
    }
    build_fleet(bot, &mut ledger, keep);
    let has_leaderless =
        waiting_most(bot, ledger.after()).is_some_and(|(_, units)| units >= LEADERLESS);
    if has_leaderless || (can_pay_more(bot, ledger.after()) && camp(bot, ledger.after()).is_none())
    {
        appoint(bot, &mut ledger, keep);
    }
    while can_pay_more(bot, ledger.after()) && recruit(bot, &mut ledger, keep) {}
    ledger
        .orders()
        .into_iter()
        .chain(interceptions(bot, secrets))
        .collect()
}

/// 6.10: its standing order, if that needs changing.
fn interceptions(bot: &Bot, secrets: &Secrets) -> Option<String> {
    let prey = Some(navy::prey(bot)).filter(|&prey| prey != secrets.preferences.intercept)?;
    let names = if prey.is_empty() {
        vec!["none"]
    } else {
        prey.iter().map(Power::id).collect()
    };
    Some(format!(
        "{}intercept {}",
        bot.now.scenario.seating.prefix(bot.me),
        names.join(" ")
    ))
}

/// A leader who wants land every turn gets it only while he saves more pay than it is worth.
fn grant_land(bot: &Bot, ledger: &mut Ledger, leader: Leader) {
    let after = ledger.after();
    let Some((card, worth)) = mercenaries::least_card(bot, after) else {
        return;
    };
    // If he quits, his mercenaries are lost too.
    let saving = 3.0 * bot.crown() * finances::mercenary_army(after, leader).len() as f64;
    if saving >= worth {
        ledger.add(Line::Cede(card, leader), 0);
    }
}

/// Hires infantry wherever they add more to a province's safety than they cost.
fn guard_homes(bot: &Bot, ledger: &mut Ledger) {
    for place in finances::hiring_places(ledger.after(), bot.me).iter() {
        let others = war::presence(ledger.after(), bot.me, place);
        let gain = |more| {
            objectives::guard(bot, place, others, more) - bot.crown() * GUARD_COST * f64::from(more)
        };
        if let Some((count, _)) =
            best((1..=MOST_GUARDS).map(|more| (more, gain(more)))).filter(|&(_, gain)| gain > 0.0)
        {
            ledger.add(
                Line::Hire(Batch {
                    count,
                    arm: Arm::Infantry,
                    place,
                }),
                0,
            );
        }
    }
}

/// Replaces a fleet of its own that was lost, if it has none left or the end is near.
fn build_fleet(bot: &Bot, ledger: &mut Ledger, keep: u32) {
    let (after, arm) = (ledger.after(), Arm::Fleet);
    let (spare, all) = (
        after.spare(bot.me.into(), arm),
        after.scenario.mix(bot.me.into(), arm),
    );
    if spare > 0 && (spare == all || bot.turns_left() < 2) {
        let ports = finances::hiring_places(after, bot.me)
            .filter(|it| !after.scenario[it].by_sea.is_empty());
        ports.iter().any(|place| {
            ledger.add(
                Line::Buy(Batch {
                    count: 1,
                    arm,
                    place,
                }),
                keep,
            )
        });
    }
}

pub(super) fn can_pay_more(bot: &Bot, after: Situation) -> bool {
    let (pay, income) = (
        finances::upkeep_due(after, bot.me),
        finances::expected_income(after, bot.me),
    );
    f64::from(pay) < f64::from(income) * PAY_SHARE
}

/// The province where most of its units stand with no leader, and how many.
fn waiting_most(bot: &Bot, after: Situation) -> Option<(Place, usize)> {
    let unled = finances::hiring_places(after, bot.me)
        .iter()
        .filter(|&place| after.realm.leaders_in(place).is_empty());
    let units = |place| {
        after
            .realm
            .land_units_in(place)
            .filter(|unit| unit.owner == bot.me.into())
            .count()
    };
    unled
        .map(|place| (place, units(place)))
        .max_by_key(|&(_, units)| units)
}

/// The largest army that has room for a recruit, and stands where one can be had. One that would
/// have to be shipped comes last.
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
                units as f64 + f64::from(after.scenario.best_rating(leaders))
                    - 9.0 * f64::from(after.scenario[place].adjacent.is_empty()),
            ))
        });
    best(armies).map(|(place, _)| place)
}

/// The best leader for sale goes where most units wait, or else to the richest province.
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
            let unled = if after.realm.leaders_in(place).is_empty() {
                units
            } else {
                0
            };
            (
                !after.scenario[place].adjacent.is_empty(),
                unled,
                !after.scenario[place].off_board,
                after.share(place),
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
