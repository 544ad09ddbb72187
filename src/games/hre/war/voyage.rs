//! The referee's part in a voyage: interception, battle at sea and landfall (rule 6.10).

use super::clash::{self, on};
use super::force::{self, Muster};
use super::{
    Clash, Field, Ground, MovementNews, Side, Voyage, aftermath, forts, invasions, limits, march,
};
use crate::games::hre::error::OrderError;
use crate::games::hre::forces::Cause;
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Arm, Leaders, Owner, Place, Places, Power, Situation, Troops, Unit, Whereabouts, corrections,
    forces, territory,
};

pub(super) fn sail(referee: &mut Referee, power: Power, voyage: &Voyage) -> Result<(), OrderError> {
    let ground = Ground::new(referee.now(), power);
    let ((fleets, army), cost) = (ground.plan_voyage(voyage)?, ground.voyage_cost(voyage));
    if !army
        .owners
        .iter()
        .all(|&owner| march::is_willing(referee, owner))
    {
        return Ok(());
    }
    for &index in &fleets {
        referee.realm.units[index].effort.spent += cost;
    }
    for &index in fleets.iter().chain(&army.units) {
        referee.realm.units[index].effort.engaged = Some(Side::Attacker);
    }
    let path: Vec<Place> = [voyage.from].iter().chain(&voyage.route).copied().collect();
    referee
        .realm
        .campaign
        .paths
        .push((power.into(), path.clone()));
    referee.announce(MovementNews::Sailed {
        power,
        fleets: voyage.fleets,
        leaders: voyage.leaders,
        troops: voyage.troops,
        path,
    });

    let through = voyage
        .route
        .iter()
        .all(|&place| pass(referee, power, place, voyage.attack));
    let end = voyage
        .route
        .last()
        .copied()
        .filter(|_| through)
        .unwrap_or(voyage.from);
    make_landfall(referee, power, voyage.leaders, end);
    if through {
        let landed = referee.realm.pick_units(on(Side::Attacker));
        invasions::note_entry(referee, &landed, Places::one(end));
    }
    clash::arrive(
        referee,
        power.into(),
        voyage.leaders,
        end,
        through.then_some(voyage.from),
        true,
    );
    Ok(())
}

/// Says whether the engaged fleets get past whatever fleets are in `place`.
fn pass(referee: &mut Referee, power: Power, place: Place, attacks: bool) -> bool {
    let now = referee.now();
    let is_fleet = |unit: &Unit| {
        unit.place == place && unit.arm == Arm::Fleet && now.hostile_unit(unit, power)
    };
    let may_intercept =
        |unit: &Unit| !now.in_force(corrections::LIMITS_BIND) || is_free_to_attack(now, unit);
    let intercepts = |unit: &&Unit| {
        may_intercept(unit)
            && now
                .commander(unit.owner)
                .is_some_and(|other| referee.secrets[other].preferences.intercept.contains(power))
    };
    let met = now.realm.units.iter().filter(|unit| is_fleet(unit));
    let (any, truce) = (
        met.clone().next().is_some(),
        now.realm.has_truce() && referee.scenario[place].in_empire,
    );
    let Some(defender) = force::strongest(
        now,
        met.filter(|unit| attacks || (!truce && intercepts(unit))),
    ) else {
        if any {
            // Being let past shows a standing order.
            referee.cx.reveal();
        }
        return true;
    };
    let theirs = now.realm.pick_units(|unit| {
        is_fleet(unit) && !now.hostile(unit.owner, defender) && (attacks || may_intercept(unit))
    });
    let ours = now
        .realm
        .pick_units(|unit| unit.arm == Arm::Fleet && on(Side::Attacker)(unit));
    let muster = |units| Muster {
        units,
        garrison: 0,
        leaders: Leaders::NONE,
        preferences: None,
    };
    let forces = [
        clash::with_preferences(referee, power.into(), muster(ours.clone())),
        clash::with_preferences(referee, defender, muster(theirs.clone())),
    ];
    ours.into_iter()
        .for_each(|index| referee.realm.units[index].effort.halted = true);
    theirs
        .into_iter()
        .for_each(|index| referee.realm.units[index].effort.engaged = Some(Side::Defender));

    let clash = Clash {
        place,
        attacker: power.into(),
        leaders: Leaders::NONE,
        defender,
        from: None,
        by_sea: true,
    };
    let (aggressor, victim) = if attacks {
        (clash.attacker, defender)
    } else {
        (defender, clash.attacker)
    };
    aftermath::note_attack(referee, aggressor, victim, place);
    let won = clash::fight(referee, &clash, place.into(), Field::default(), forces).winner
        == Side::Attacker;
    if won {
        drive_off(referee, power, defender, place);
    }
    let theirs = referee
        .realm
        .units
        .iter_mut()
        .filter(|unit| on(Side::Defender)(unit));
    theirs.for_each(|unit| unit.effort.engaged = None);
    won
}

/// Whether no limit keeps a fleet from attacking those that are sailing past it.
fn is_free_to_attack(now: Situation, fleet: &Unit) -> bool {
    let mut sailing = now
        .realm
        .units
        .iter()
        .filter(|unit| on(Side::Attacker)(unit));
    now.commander(fleet.owner).is_none_or(|power| {
        sailing.all(|unit| limits::restraint(now, power, unit.owner, fleet.place, None).is_none())
    })
}

/// Beaten fleets that were lying still make for a friendly port, or else a sea.
fn drive_off(referee: &mut Referee, power: Power, owner: Owner, place: Place) {
    let now = referee.now();
    let beaten = now.realm.pick_units(on(Side::Defender));
    let near = referee.scenario[place].by_sea.filter(|other| {
        !now.in_force(corrections::LIMITS_BIND) || limits::at_sea(now, &beaten, other).is_none()
    });
    let port = near.iter().find(|&other| {
        territory::is_friendly(now, other, owner) && forts::presence(now, power, other) == 0
    });
    let to = port.or(near.iter().find(|&other| referee.scenario[other].is_sea));
    if let Some(to) = to.filter(|_| clash::engaged_strength(now.realm, Side::Defender) > 0) {
        clash::fall_back(referee, Side::Defender, owner, Leaders::NONE, to);
    }
}

/// The engaged fleets put in at `place`. Troops beyond the room that is left have drowned.
fn make_landfall(referee: &mut Referee, power: Power, leaders: Leaders, place: Place) {
    let aboard = |unit: &Unit| unit.arm.is_land() && on(Side::Attacker)(unit);
    let fleets = referee
        .realm
        .pick_units(|unit| unit.arm == Arm::Fleet && on(Side::Attacker)(unit))
        .len();
    let mut drowned = Troops::default();
    while referee
        .realm
        .units
        .iter()
        .filter(|unit| aboard(unit))
        .count()
        > fleets * referee.scenario.war.fleet_room as usize
        && let Some(index) = forces::first_to_suffer(referee, aboard)
    {
        drowned.add(referee.realm.units[index].arm, 1);
        forces::destroy(referee, Cause::Combat, index);
    }
    let lost = if fleets == 0 { leaders } else { Leaders::NONE };
    lost.iter()
        .for_each(|leader| forces::remove_leader(referee, leader, Whereabouts::Dead));
    if !(drowned.is_empty() && lost.is_empty()) {
        referee.announce(MovementNews::Drowned {
            power,
            troops: drowned,
            leaders: lost,
        });
    }
    for unit in referee
        .realm
        .units
        .iter_mut()
        .filter(|unit| on(Side::Attacker)(unit))
    {
        unit.place = place;
        if unit.arm == Arm::Fleet {
            unit.effort.engaged = None;
        }
    }
    forces::place_leaders(referee.realm, leaders, place);
    clash::end_marching(referee.realm, leaders, |_| {});
}
