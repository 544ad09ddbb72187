//! The losses that an event brings.

use super::News;
use crate::games::hre::forces::Cause;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Arm, Owner, Place, Places, Power, Unit, forces};

/// Says whether anything was lost.
pub(super) fn lose_in(
    referee: &mut Referee,
    owner: Owner,
    place: Place,
    points: u32,
    among: impl Fn(&Unit) -> bool,
) -> bool {
    let lost = forces::suffer(referee, Cause::Hardship, points, |unit| {
        (unit.owner, unit.place) == (owner, place) && among(unit)
    });
    if !lost.is_empty() {
        referee.announce(News::Lost { owner, place, lost });
    }
    !lost.is_empty()
}

pub fn lose_at_sea(referee: &mut Referee, owner: Owner) {
    let points = referee.scenario.events.naval_loss;
    lose_from_largest(referee, owner, points, |unit| unit.arm == Arm::Fleet);
}

pub fn lose_on_land(referee: &mut Referee, power: Power, points: u32, within: Places) {
    lose_from_largest(referee, power.into(), points, |unit| {
        unit.arm.is_land() && within.contains(unit.place)
    });
}

/// 1.7: each point falls on what is then the largest stack.
fn lose_from_largest(
    referee: &mut Referee,
    owner: Owner,
    points: u32,
    among: impl Fn(&Unit) -> bool,
) {
    let among = |unit: &Unit| unit.owner == owner && among(unit);
    for _ in 0..points {
        if let Some(place) = referee.realm.largest_stack(among) {
            lose_in(referee, owner, place, 1, among);
        }
    }
}
