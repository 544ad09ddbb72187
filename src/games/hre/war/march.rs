//! Marching (rules 6.2 to 6.4).

use super::{Army, Effort, Ground, March, MovementNews, Side, army, clash, dice, invasions};
use crate::games::hre::error::OrderError;
use crate::games::hre::forces::Cause;
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Card, Owner, Place, Power, forces};

pub(super) fn carry_out(
    referee: &mut Referee,
    power: Power,
    march: &March,
) -> Result<(), OrderError> {
    let ground = Ground::new(referee.now(), power);
    let (army, mut costs) = ground.plan(march)?;
    let closed_pass = march
        .route
        .last()
        .is_some_and(|&place| ground.is_closed_pass(place));
    if !army.owners.iter().all(|&owner| is_willing(referee, owner)) {
        return Ok(());
    }
    let straggles = force_march(referee, &army, &mut costs);
    let route = &march.route[..costs.len()];
    let halts = closed_pass && route.len() == march.route.len();
    walk(referee, power, &army, route, |effort| {
        effort.spent += costs.iter().sum::<u32>();
        effort.halted |= halts;
    });
    invasions::note_entry(referee, &army.units, route.iter().copied().collect());
    let place = route.last().copied().unwrap_or(army.place);
    if straggles {
        let troops = forces::suffer(referee, Cause::Hardship, 1, |unit| {
            unit.effort.engaged.is_some()
        });
        referee.announce(MovementNews::Stragglers(troops));
    }
    let from = [army.place].iter().chain(route).rev().nth(1).copied();
    clash::arrive(referee, power.into(), army.leaders, place, from, false);
    Ok(())
}

/// Moves an army, and marks its units as engaged until it has [arrived](clash::arrive).
fn walk(
    referee: &mut Referee,
    power: Power,
    army: &Army,
    route: &[Place],
    tire: impl Fn(&mut Effort),
) {
    let to = route.last().copied().unwrap_or(army.place);
    let troops = army
        .units
        .iter()
        .map(|&index| &referee.realm.units[index])
        .collect();
    for &index in &army.units {
        let unit = &mut referee.realm.units[index];
        unit.place = to;
        unit.effort.with = army.leaders.iter().next();
        unit.effort.engaged = Some(Side::Attacker);
        tire(&mut unit.effort);
    }
    forces::place_leaders(referee.realm, army.leaders, to);
    referee.realm.campaign.exert(army.leaders, |effort| {
        effort.origin.get_or_insert(army.place);
        tire(effort);
    });
    if !route.is_empty() {
        let path = [army.place]
            .iter()
            .chain(route)
            .copied()
            .collect::<Vec<_>>();
        referee
            .realm
            .campaign
            .paths
            .push((power.into(), path.clone()));
        referee.announce(MovementNews::Marched {
            power,
            leaders: army.leaders,
            troops,
            path,
        });
    }
}

/// Section 8: Brandenburg and Saxony roll before their first march of a turn.
pub(super) fn is_willing(referee: &mut Referee, owner: Owner) -> bool {
    let reluctant = [
        referee.scenario.landmarks.brandenburg,
        referee.scenario.landmarks.saxony_electorate,
    ];
    let Some(card): Option<Card> = reluctant
        .into_iter()
        .find(|&card| owner == Owner::Minor(card))
    else {
        return true;
    };
    if !referee
        .realm
        .campaign
        .willing
        .iter()
        .any(|(other, _)| *other == card)
    {
        let die =
            dice::named(referee, format!("{} marches", referee.scenario[card].id)).roll(SIDES);
        let marches = die > referee.scenario.war.reluctant_up_to;
        referee.realm.campaign.willing.push((card, marches));
        referee.announce(MovementNews::Reluctant { card, die, marches });
    }
    referee.realm.campaign.willing.contains(&(card, true))
}

/// 6.4: cuts `costs` to the steps that are made, and says whether the army loses strength.
fn force_march(referee: &mut Referee, army: &Army, costs: &mut Vec<u32>) -> bool {
    let figures = referee.scenario.war;
    let over = (army.spent + costs.iter().sum::<u32>()).saturating_sub(figures.march_halves);
    let Some(leader) = army.leaders.iter().next().filter(|_| over > 0) else {
        return false;
    };
    let modifier = army::forced_modifier(referee.now(), army, over);
    let die = dice::named(
        referee,
        format!("forced march of {}", referee.scenario[leader].id),
    )
    .roll(SIDES);
    let total = die as i32 + modifier;
    let succeeds = total <= figures.forced_succeeds_up_to as i32;
    referee
        .realm
        .campaign
        .exert(army.leaders, |effort| effort.forced = true);
    referee.announce(MovementNews::Forced {
        leader,
        die,
        modifier,
        succeeds,
    });
    while !succeeds
        && army.spent + costs.iter().sum::<u32>() > figures.march_halves
        && costs.pop().is_some()
    {}
    total >= figures.forced_loses_from as i32
}
