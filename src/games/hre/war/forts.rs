//! Garrisons and fortresses (rules 1.8 and 6.8), and who is inside them.

use serde::{Deserialize, Serialize};

use crate::games::hre::{Arm, Card, Owner, Place, Power, Scenario, Situation, Status, Unit};

/// Where a garrison stands: a province, with its cities if it has any, or one Hanseatic city.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fort {
    pub place: Place,
    /// A place in the province's list of Hanseatic cities.
    pub hanse: Option<usize>,
}

impl From<Place> for Fort {
    fn from(place: Place) -> Self {
        Self { place, hanse: None }
    }
}

/// The fortresses of a province, its own first.
pub fn forts_in(scenario: &Scenario, place: Place) -> impl Iterator<Item = Fort> + Clone + use<> {
    let own = (!scenario[place].cities.is_empty()).then_some(Fort::from(place));
    let hanse = (0..scenario[place].hanse.len()).map(move |index| Fort {
        place,
        hanse: Some(index),
    });
    own.into_iter().chain(hanse)
}

pub fn fort_name(scenario: &Scenario, fort: Fort) -> &str {
    let info = &scenario[fort.place];
    let city = fort
        .hanse
        .map_or(info.cities.first(), |index| info.hanse.get(index));
    city.unwrap_or(&info.name)
}

/// Whose walls and garrison these are.
pub fn keeper(now: Situation, fort: Fort) -> Option<Owner> {
    let card = card_of(now.scenario, fort)?;
    let head = now.scenario[card]
        .group
        .filter(|&head| now.realm.cards[head] == now.realm.cards[card]);
    let power = now.realm.taker(fort).or_else(|| now.patron_of(card));
    Some(power.map_or(Owner::Minor(head.unwrap_or(card)), Owner::Power))
}

pub fn is_held_against(now: Situation, fort: Fort, owner: Owner) -> bool {
    keeper(now, fort).is_some_and(|keeper| now.hostile(keeper, owner))
}

/// 1.8
pub fn garrison(now: Situation, fort: Fort) -> u32 {
    let Some(card) = card_of(now.scenario, fort).filter(|_| now.realm.taker(fort).is_none()) else {
        return 0;
    };
    let whole = match now.realm.cards[card] {
        Status::Conquered(_) | Status::Removed => 0,
        _ if fort.hanse.is_some() || card == now.scenario.landmarks.poland => {
            now.scenario.war.small_garrison
        }
        _ => now.share(fort.place),
    };
    let fallen = now
        .realm
        .campaign
        .fallen
        .iter()
        .filter(|(other, _)| *other == fort);
    whole.saturating_sub(fallen.map(|(_, lost)| lost).sum())
}

/// 1.8: the garrison that fights in the field, which is one with no city.
pub fn open_garrison(now: Situation, place: Place) -> u32 {
    if now.scenario[place].cities.is_empty() {
        garrison(now, place.into())
    } else {
        0
    }
}

/// 6.5: the fortress of a province into which an owner's units can withdraw. Where both sides
/// have one, only the side with the first can, so that one of them is always in the field.
pub fn shelter(now: Situation, place: Place, owner: Owner) -> Option<Fort> {
    let mut forts = forts_in(now.scenario, place);
    let enemies = || {
        now.realm
            .land_units_in(place)
            .filter(|it| now.hostile(it.owner, owner))
    };
    let is_theirs = |fort| enemies().any(|unit| !is_held_against(now, fort, unit.owner));
    let first = forts.find(|&fort| is_theirs(fort) || !is_held_against(now, fort, owner));
    first.filter(|&fort| !is_theirs(fort))
}

/// The fortress that a unit is inside.
pub fn inside(now: Situation, unit: &Unit) -> Option<Fort> {
    let walled = unit.arm.is_land()
        && now.realm.in_city.contains(unit.place)
        && unit.effort.engaged.is_none();
    walled.then(|| shelter(now, unit.place, unit.owner))?
}

/// Whether a unit would stop a march of `owner`'s.
pub fn bars(now: Situation, unit: &Unit, owner: Owner) -> bool {
    unit.arm.is_land() && now.hostile(unit.owner, owner) && inside(now, unit).is_none()
}

/// The garrison, and the units inside.
pub fn defence(now: Situation, fort: Fort) -> u32 {
    let inside = now
        .realm
        .units_in(fort.place)
        .filter(|unit| inside(now, unit) == Some(fort));
    garrison(now, fort) + strength(inside)
}

/// The land strength that a power's side has in a province.
pub fn presence(now: Situation, power: Power, place: Place) -> u32 {
    strength(
        now.realm
            .land_units_in(place)
            .filter(|unit| !now.hostile(unit.owner, power.into())),
    )
}

/// 6.8: a mask holds while it is as strong as the defenders.
pub fn masks(now: Situation, power: Power, place: Place) -> bool {
    let mut masks = now.realm.campaign.masks.iter();
    masks.any(|&(masked, by)| {
        masked == place
            && now.realm.allied(by, power)
            && presence(now, by, place) >= to_mask(now, by, place).max(1)
    })
}

/// The defenders of every hostile fortress in a province.
pub fn to_mask(now: Situation, power: Power, place: Place) -> u32 {
    let hostile =
        forts_in(now.scenario, place).filter(|&fort| is_held_against(now, fort, power.into()));
    hostile.map(|fort| defence(now, fort)).sum()
}

pub fn is_besieged(now: Situation, place: Place) -> bool {
    let mut sieges = now.realm.campaign.sieges.iter();
    sieges.any(|siege| siege.fort.place == place && presence(now, siege.by, place) > 0)
}

/// 6.10: whether `owner`'s side has a fleet in this port that is not blockaded.
pub fn has_open_port(now: Situation, place: Place, owner: Owner) -> bool {
    let fleets = |place, hostile| {
        strength(
            now.realm
                .units_in(place)
                .filter(|unit| unit.arm == Arm::Fleet && now.hostile(unit.owner, owner) == hostile),
        )
    };
    let ours = fleets(place, false);
    ours > 0
        && now.scenario[place]
            .by_sea
            .iter()
            .all(|sea| fleets(sea, true) <= ours)
}

fn card_of(scenario: &Scenario, fort: Fort) -> Option<Card> {
    fort.hanse.map_or(scenario[fort.place].card, |_| {
        Some(scenario.landmarks.hansa)
    })
}

pub fn strength<'a>(units: impl IntoIterator<Item = &'a Unit>) -> u32 {
    units.into_iter().map(|unit| unit.strength).sum()
}
