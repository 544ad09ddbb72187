//! Event 12: the land units that France chooses to lose.

use crate::games::hre::{Power, Situation, Unit};

/// Whether a unit is one of those that the losses can fall on.
pub fn is_exposed(now: Situation, unit: &Unit) -> bool {
    unit.owner == Power::France.into()
        && unit.arm.is_land()
        && now.scenario[unit.place].card == Some(now.scenario.landmarks.france)
}

/// Whether there is more than one way to lose so many strength points.
pub fn has_choice_of_losses(now: Situation, points: u32) -> bool {
    let exposed = now.realm.units.iter().filter(|unit| is_exposed(now, unit));
    let mut kinds = exposed.clone().map(|unit| (unit.place, unit.arm));
    let first = kinds.next();
    points > 0
        && exposed.map(|unit| unit.strength).sum::<u32>() > points
        && kinds.any(|kind| Some(kind) != first)
}
