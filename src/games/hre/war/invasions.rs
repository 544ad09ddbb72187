//! Section 8: what frees France on turn 1, and Sweden from its war with Poland.

use super::{ConquestNews, limits};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Owner, Place, Places, Power, Situation, Unit, corrections};

/// The units at these places among the realm's have entered each of `provinces`.
pub fn note_entry(referee: &mut Referee, units: &[usize], provinces: Places) {
    let now = referee.now();
    if !now.in_force(corrections::FREED_BY_ENTRY) {
        return;
    }
    let mut army = units
        .iter()
        .map(|&index| &now.realm.units[index])
        .filter(|unit| unit.arm.is_land());
    let french = now.scenario[now.scenario.landmarks.france].provinces;
    let france = !(provinces & french).is_empty()
        && army
            .clone()
            .any(|unit| now.hostile_unit(unit, Power::France));
    let sweden = provinces.iter().any(|place| concerns_sweden(now, place))
        && army.any(|unit| provokes_sweden(now, unit));
    referee.realm.campaign.france_was_invaded |= france;
    free_sweden(referee, sweden);
}

/// The engaged units of one side attack `victim` and its allies in a place.
pub(super) fn note_attack(referee: &mut Referee, victim: Owner, place: Place) {
    let now = referee.now();
    let engaged = |unit: &Unit| unit.effort.engaged.is_some();
    let is_swedish = |owner| now.patron(owner) == Some(Power::Sweden);
    let stands_with_victim = |unit: &Unit| {
        (engaged(unit) || (unit.place == place && unit.arm.is_land()))
            && is_swedish(unit.owner)
            && !now.hostile(unit.owner, victim)
    };
    let attacked = is_swedish(victim)
        || (now.in_force(corrections::FREED_BY_ENTRY)
            && now.realm.units.iter().any(stands_with_victim));
    let sweden = attacked
        && now
            .realm
            .units
            .iter()
            .any(|unit| engaged(unit) && provokes_sweden(now, unit));
    free_sweden(referee, sweden);
}

/// What follows from where the armies stand, and from who has Poland.
pub(super) fn note_position(referee: &mut Referee) {
    let now = referee.now();
    let french = now.scenario[now.scenario.landmarks.france].provinces;
    let france = invaded(now, french, Power::France.into());
    let trespasses = |unit: &Unit| {
        unit.arm.is_land() && concerns_sweden(now, unit.place) && provokes_sweden(now, unit)
    };
    let sweden = !limits::sweden_is_bound(now)
        || (!now.in_force(corrections::FREED_BY_ENTRY) && now.realm.units.iter().any(trespasses));
    referee.realm.campaign.france_was_invaded |= france;
    free_sweden(referee, sweden);
}

/// Once Sweden has had Poland it stays free. If it begins with Poland, that is no news.
pub(super) fn note_polish_card(referee: &mut Referee) {
    let (scenario, poland) = (referee.scenario, referee.scenario.landmarks.poland);
    referee.realm.campaign.sweden_is_free |=
        scenario.opening.cards[poland].holder() == Some(Power::Sweden);
    free_sweden(referee, !limits::sweden_is_bound(referee.now()));
}

/// Whether land units that are hostile to `owner`, and not its own, stand in any of `places`.
pub fn invaded(now: Situation, places: Places, owner: Owner) -> bool {
    !(now.occupied_against(owner) & places).is_empty()
}

/// Whether a hostile army frees Sweden by entering.
pub fn concerns_sweden(now: Situation, place: Place) -> bool {
    now.master(place) == Some(Power::Sweden)
        || now.scenario[place].card == Some(now.scenario.landmarks.poland)
}

fn provokes_sweden(now: Situation, unit: &Unit) -> bool {
    unit.owner != Owner::Minor(now.scenario.landmarks.poland)
        && now.hostile_unit(unit, Power::Sweden)
}

fn free_sweden(referee: &mut Referee, free: bool) {
    if free && !referee.realm.campaign.sweden_is_free {
        referee.realm.campaign.sweden_is_free = true;
        referee.announce(ConquestNews::SwedenFreed);
    }
}
