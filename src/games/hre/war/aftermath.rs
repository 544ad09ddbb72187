//! What follows from a march or an attack, besides its battle.

use super::{ConquestNews, conquest, force, forts, ground};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Owner, Place, Places, Power, Situation, Unit};

/// Tidies up after whatever `actor` has done in `place`.
pub(super) fn conclude(referee: &mut Referee, actor: Owner, place: Place) {
    if actor == Owner::Marauders {
        conquest::pillage(referee, place);
    }
    referee
        .realm
        .units
        .iter_mut()
        .for_each(|unit| unit.effort.engaged = None);
    open_gates(referee);
    conquest::overrun(referee, actor, place);
    if let Some(power) = referee.now().commander(actor) {
        conquest::take_if_clear(referee, power, place);
    }
    note_invasions(referee);
}

/// Units stay inside a city only while enemies stand before it.
pub fn open_gates(referee: &mut Referee) {
    let now = referee.now();
    let shut = |place| {
        now.realm.land_units_in(place).any(|unit| {
            forts::inside(now, unit).is_some() && force::defender(now, place, unit.owner).is_some()
        })
    };
    referee.realm.in_city = now.realm.in_city.filter(shut);
}

/// Section 8: what an attack sets off, besides the battle.
pub(super) fn note_attack(referee: &mut Referee, attacker: Owner, victim: Owner, place: Place) {
    let (now, landmarks) = (referee.now(), referee.scenario.landmarks);
    let foreign = |unit: &Unit| {
        unit.effort.engaged.is_some()
            && now.hostile_unit(unit, Power::Sweden)
            && unit.owner != Owner::Minor(landmarks.poland)
    };
    let sweden = now.patron(victim) == Some(Power::Sweden) && now.realm.units.iter().any(foreign);
    let on_nurnberg = referee.scenario[place].card == Some(landmarks.nurnberg)
        && !forts::is_held_against(now, place.into(), victim);
    if let Some(power) = now
        .commander(attacker)
        .filter(|&power| on_nurnberg && !now.realm.campaign.attacked_nurnberg.contains(power))
    {
        referee.realm.campaign.attacked_nurnberg.insert(power);
        referee.announce(ConquestNews::SanctuaryBroken(power));
    }
    free_sweden(referee, sweden);
}

/// Section 8: what frees France on turn 1, and Sweden from its Polish war.
pub(super) fn note_invasions(referee: &mut Referee) {
    let (now, landmarks) = (referee.now(), referee.scenario.landmarks);
    let france = invaded(
        now,
        referee.scenario[landmarks.france].provinces,
        Power::France.into(),
    );
    let provokes = |unit: &Unit| {
        let there = now.master(unit.place) == Some(Power::Sweden)
            || referee.scenario[unit.place].card == Some(landmarks.poland);
        there
            && unit.arm.is_land()
            && unit.owner != Owner::Minor(landmarks.poland)
            && now.hostile_unit(unit, Power::Sweden)
    };
    let sweden = !ground::sweden_is_bound(now) || now.realm.units.iter().any(provokes);
    referee.realm.campaign.france_was_invaded |= france;
    free_sweden(referee, sweden);
}

fn free_sweden(referee: &mut Referee, free: bool) {
    if free && !referee.realm.campaign.sweden_is_free {
        referee.realm.campaign.sweden_is_free = true;
        referee.announce(ConquestNews::SwedenFreed);
    }
}

/// Whether land units that are hostile to `owner`, and not its own, stand in any of `places`.
pub fn invaded(now: Situation, places: Places, owner: Owner) -> bool {
    !(now.occupied_against(owner) & places).is_empty()
}
