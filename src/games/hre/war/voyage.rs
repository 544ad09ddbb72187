//! The referee's part in a voyage: interception, battle at sea and landfall (rule 6.10).

use super::clash::{self, on};
use super::force;
use super::{
    Clash, Field, Ground, MovementNews, Side, Voyage, aftermath, combat, fleets, forts, invasions,
    limits, march,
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
    let through = follow(referee, power, voyage, &path);
    // A voyage that is turned back leaves no track on the map.
    if through || !referee.now().in_force(corrections::SHIPPING) {
        referee.realm.campaign.paths.push((power.into(), path));
    }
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

/// Tells the voyage from battle to battle, and says whether it reaches the end of its `path`.
fn follow(referee: &mut Referee, power: Power, voyage: &Voyage, path: &[Place]) -> bool {
    let (last, mut told) = (path.len() - 1, 0);
    let bound_for = path[last];
    for (index, &place) in path.iter().enumerate().skip(1) {
        let enemy = opponent(referee, power, place, voyage.attack);
        if enemy.is_none() && index < last {
            continue;
        }
        let path = path[told..=index].to_vec();
        referee.announce(match told {
            0 => MovementNews::Sailed {
                power,
                fleets: voyage.fleets,
                leaders: voyage.leaders,
                troops: voyage.troops,
                path,
                bound_for,
            },
            _ => MovementNews::SailedOn { power, path },
        });
        told = index;
        let Some(by) = enemy else { break };
        if !voyage.attack {
            referee.announce(MovementNews::Intercepted { by, power, place });
        }
        if !fight(referee, power, by, place, voyage.attack) {
            let port = (!sailing_fleets(referee.now()).is_empty()).then_some(voyage.from);
            referee.announce(MovementNews::TurnedBack {
                power,
                place,
                bound_for,
                port,
            });
            return false;
        }
    }
    true
}

fn sailing_fleets(now: Situation) -> Vec<usize> {
    now.realm
        .pick_units(|unit| unit.arm == Arm::Fleet && on(Side::Attacker)(unit))
}

/// Whose fleets in `place` the engaged ones must fight, if anyone's.
fn opponent(referee: &mut Referee, power: Power, place: Place, attacks: bool) -> Option<Owner> {
    let now = referee.now();
    let truce = now.realm.has_truce() && referee.scenario[place].in_empire;
    let intercepts = |unit: &Unit| {
        let names = |other| referee.secrets[other].preferences.intercept.contains(power);
        !truce && may_intercept(now, unit) && now.commander(unit.owner).is_some_and(names)
    };
    let enemy = force::strongest(
        now,
        fleets::met(now, power, place).filter(|unit| attacks || intercepts(unit)),
    );
    if enemy.is_none() && fleets::met(now, power, place).next().is_some() {
        // Being let past shows a standing order.
        referee.cx.reveal();
    }
    enemy
}

/// Says whether the engaged fleets beat those of `defender` and its allies in `place`.
fn fight(
    referee: &mut Referee,
    power: Power,
    defender: Owner,
    place: Place,
    attacks: bool,
) -> bool {
    let now = referee.now();
    let mut theirs = fleets::beside(now, power, defender, place);
    theirs.retain(|&index| attacks || may_intercept(now, &now.realm.units[index]));
    let ours = sailing_fleets(now);

    let forces = [
        combat::with_preferences(referee, power.into(), fleets::muster(ours.clone())),
        combat::with_preferences(referee, defender, fleets::muster(theirs.clone())),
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
    let won = combat::fight(referee, &clash, place.into(), Field::default(), forces).winner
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
fn may_intercept(now: Situation, fleet: &Unit) -> bool {
    if !now.in_force(corrections::LIMITS_BIND) {
        return true;
    }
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
    let fleets = sailing_fleets(referee.now()).len();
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
