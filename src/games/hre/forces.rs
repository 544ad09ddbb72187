//! What every chapter does to units: raising them, losses, and moving them out of harm's way.

use super::news::common::Common;
use super::referee::Referee;
use super::{
    Arm, Card, Leader, Leaders, Owner, Place, Power, Realm, Status, Troops, Unit, Whereabouts,
    corrections, territory, war,
};

/// How a loss came about, which matters to a tercio (rule 3.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Combat,
    /// An event, or a forced march.
    Hardship,
}

/// Puts a whole unit on the map. The caller has checked the counter mix.
pub fn raise(referee: &mut Referee, owner: Owner, arm: Arm, mercenary: bool, place: Place) {
    let unit = referee.scenario.unit(owner, arm, mercenary, place);
    referee.realm.units.push(unit);
}

/// 1.7: takes up to `points` of strength from the units that pass `among`, and says which
/// types lost how much. A garrison is its caller's business.
pub fn suffer(
    referee: &mut Referee,
    cause: Cause,
    points: u32,
    among: impl Fn(&Unit) -> bool,
) -> Troops {
    let mut lost = Troops::default();
    for _ in 0..points {
        let Some(index) = first_to_suffer(referee, &among) else {
            break;
        };
        let unit = &mut referee.realm.units[index];
        lost.add(unit.arm, 1);
        unit.strength -= 1;
        if unit.strength == 0 {
            destroy(referee, cause, index);
        }
    }
    lost
}

/// 1.7: an index into the realm's units.
pub fn first_to_suffer(referee: &Referee, among: impl Fn(&Unit) -> bool) -> Option<usize> {
    let now = referee.now();
    let order = |unit: &Unit| {
        let preferences = now
            .commander(unit.owner)
            .map(|power| &referee.secrets[power].preferences);
        now.scenario.loss_order(
            unit,
            preferences.map_or(&[], |preferences| &preferences.losses),
        )
    };
    let units = now
        .realm
        .units
        .iter()
        .enumerate()
        .filter(|(_, unit)| among(unit));
    units
        .min_by_key(|(_, unit)| order(unit))
        .map(|(index, _)| index)
}

/// Takes a unit off the map as a loss. Later units move up one place in the list.
pub fn destroy(referee: &mut Referee, cause: Cause, index: usize) {
    let unit = referee.realm.units.remove(index);
    let tercio = (unit.nation(), unit.arm) == (Some(Power::Spain.into()), Arm::EliteInfantry);
    // 3.6
    let for_good = referee.scenario.options.fragile_tercios
        && (cause == Cause::Combat || !referee.cx.in_force(corrections::TERCIOS));
    referee.realm.records.tercios_lost += u32::from(tercio && for_good);
}

/// A leader leaves the map or his employer. Any cards ceded to him become independent.
pub fn remove_leader(referee: &mut Referee, leader: Leader, fate: Whereabouts) {
    referee.realm.leaders[leader] = fate;
    for card in referee
        .realm
        .cards
        .select(|status| *status == Status::Ceded(leader))
        .iter()
    {
        referee.set_card(card, Status::Independent);
    }
}

/// 6.9 and event 16: a minor state's units and leader leave the map.
pub fn disband_minor(referee: &mut Referee, card: Card) {
    let state = Owner::Minor(card);
    referee.realm.units.retain(|unit| unit.owner != state);
    for leader in referee
        .realm
        .leaders
        .select(|at| at.owner() == Some(state))
        .iter()
    {
        remove_leader(referee, leader, Whereabouts::Waiting);
    }
}

/// 4.7: an owner's land units and leaders in `place` go to the nearest friendly province with
/// no hostile units. With none, the units are lost and the leaders leave the map.
pub fn displace(referee: &mut Referee, owner: Owner, from: Place) {
    let theirs = |unit: &Unit| unit.owner == owner && unit.place == from && unit.arm.is_land();
    let now = referee.now();
    let leaders = now
        .realm
        .leaders
        .select(|at| *at == Whereabouts::Serving(owner, from));
    let army = war::Army::new(now, from, leaders, now.realm.pick_units(theirs));
    let to = territory::refuge(now, owner, from, |to| war::may_fall_back(now, &army, to));
    let troops = referee
        .realm
        .units
        .iter()
        .filter(|unit| theirs(unit))
        .collect();
    match to {
        Some(to) => referee
            .realm
            .units
            .iter_mut()
            .filter(|unit| theirs(unit))
            .for_each(|unit| unit.place = to),
        None => referee.realm.units.retain(|unit| !theirs(unit)),
    }
    for leader in leaders.iter() {
        match to {
            Some(to) => referee.realm.leaders[leader] = Whereabouts::Serving(owner, to),
            None => remove_leader(referee, leader, Whereabouts::Waiting),
        }
    }
    referee.announce(Common::Displaced {
        owner,
        troops,
        from,
        to,
    });
    war::note_entry(referee, &army.units, to.into_iter().collect());
}

pub fn place_leaders(realm: &mut Realm, leaders: Leaders, to: Place) {
    for leader in leaders.iter() {
        if let Whereabouts::Serving(_, place) = &mut realm.leaders[leader] {
            *place = to;
        }
    }
}
