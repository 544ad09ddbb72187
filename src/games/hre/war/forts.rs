//! Garrisons and fortresses (rules 1.8 and 6.8), and who is inside them.

use serde::{Deserialize, Serialize};

use crate::games::hre::{
    Arm, Card, Owner, Place, Places, Power, Realm, Scenario, Situation, Status, Unit,
};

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

impl Scenario {
    /// The fortresses of a province, its own first.
    pub fn forts(&self, place: Place) -> impl Iterator<Item = Fort> + Clone + use<> {
        let own = (!self[place].cities.is_empty()).then_some(Fort::from(place));
        let hanse = (0..self[place].hanse.len()).map(move |index| Fort {
            place,
            hanse: Some(index),
        });
        own.into_iter().chain(hanse)
    }

    pub fn fort_name(&self, fort: Fort) -> &str {
        let info = &self[fort.place];
        let city = fort
            .hanse
            .map_or(info.cities.first(), |index| info.hanse.get(index));
        city.unwrap_or(&info.name)
    }

    /// The provinces in which a card's conqueror must stand.
    pub fn lands(&self, card: Card) -> Places {
        match card == self.landmarks.hansa {
            true => self.places.select(|place| !place.hanse.is_empty()),
            false => self[card].provinces,
        }
    }

    /// 1.8 and 6.9: a card's value shared among its provinces, rounded up.
    pub fn share(&self, place: Place) -> u32 {
        let card = self[place].card.map(|card| &self[card]);
        card.map_or(0, |card| card.value.div_ceil(card.provinces.len() as u32))
    }
}

impl Situation<'_> {
    /// Whose walls and garrison these are.
    pub fn keeper(self, fort: Fort) -> Option<Owner> {
        let card = card_of(self.scenario, fort)?;
        let head = self.scenario[card]
            .group
            .filter(|&head| self.cards[head] == self.cards[card]);
        let power = self.taker(fort).or_else(|| self.patron_of(card));
        Some(power.map_or(Owner::Minor(head.unwrap_or(card)), Owner::Power))
    }

    pub fn is_held_against(self, fort: Fort, owner: Owner) -> bool {
        self.keeper(fort)
            .is_some_and(|keeper| self.hostile(keeper, owner))
    }

    /// 1.8
    pub fn garrison(self, fort: Fort) -> u32 {
        let Some(card) = card_of(self.scenario, fort).filter(|_| self.taker(fort).is_none()) else {
            return 0;
        };
        let whole = match self.cards[card] {
            Status::Conquered(_) | Status::Removed => 0,
            _ if fort.hanse.is_some() || card == self.scenario.landmarks.poland => {
                self.scenario.war.small_garrison
            }
            _ => self.scenario.share(fort.place),
        };
        let fallen = self
            .campaign
            .fallen
            .iter()
            .filter(|(other, _)| *other == fort);
        whole.saturating_sub(fallen.map(|(_, lost)| lost).sum())
    }

    /// 1.8: the garrison that fights in the field, which is one with no city.
    pub fn open_garrison(self, place: Place) -> u32 {
        if self.scenario[place].cities.is_empty() {
            self.garrison(place.into())
        } else {
            0
        }
    }

    /// 6.5: the fortress of a province into which an owner's units can withdraw. Where both sides
    /// have one, only the side with the first can, so that one of them is always in the field.
    pub fn shelter(self, place: Place, owner: Owner) -> Option<Fort> {
        let mut forts = self.scenario.forts(place);
        let enemies = || {
            self.land_units_in(place)
                .filter(|it| self.hostile(it.owner, owner))
        };
        let is_theirs = |fort| enemies().any(|unit| !self.is_held_against(fort, unit.owner));
        let first = forts.find(|&fort| is_theirs(fort) || !self.is_held_against(fort, owner));
        first.filter(|&fort| !is_theirs(fort))
    }

    /// The fortress that a unit is inside.
    pub fn inside(self, unit: &Unit) -> Option<Fort> {
        let walled = unit.arm.is_land()
            && self.in_city.contains(unit.place)
            && unit.effort.engaged.is_none();
        walled.then(|| self.shelter(unit.place, unit.owner))?
    }

    /// Whether a unit would stop a march of `owner`'s.
    pub fn bars(self, unit: &Unit, owner: Owner) -> bool {
        unit.arm.is_land() && self.hostile(unit.owner, owner) && self.inside(unit).is_none()
    }

    /// The garrison, and the units inside.
    pub fn defence(self, fort: Fort) -> u32 {
        let inside = self
            .units_in(fort.place)
            .filter(|unit| self.inside(unit) == Some(fort));
        self.garrison(fort) + strength(inside)
    }

    /// The land strength that a power's side has in a province.
    pub fn presence(self, power: Power, place: Place) -> u32 {
        strength(
            self.land_units_in(place)
                .filter(|unit| !self.hostile(unit.owner, power.into())),
        )
    }

    /// 6.8: a mask holds while it is as strong as the defenders.
    pub fn masks(self, power: Power, place: Place) -> bool {
        let mut masks = self.campaign.masks.iter();
        masks.any(|&(masked, by)| {
            masked == place
                && self.allied(by, power)
                && self.presence(by, place) >= self.to_mask(by, place).max(1)
        })
    }

    /// The defenders of every hostile fortress in a province.
    pub fn to_mask(self, power: Power, place: Place) -> u32 {
        let hostile = self
            .scenario
            .forts(place)
            .filter(|&fort| self.is_held_against(fort, power.into()));
        hostile.map(|fort| self.defence(fort)).sum()
    }

    pub fn is_besieged(self, place: Place) -> bool {
        let mut sieges = self.campaign.sieges.iter();
        sieges.any(|siege| siege.fort.place == place && self.presence(siege.by, place) > 0)
    }

    /// 6.10: whether `owner`'s side has a fleet in this port that is not blockaded.
    pub fn has_open_port(self, place: Place, owner: Owner) -> bool {
        let fleets = |place, hostile| {
            strength(self.units_in(place).filter(|unit| {
                unit.arm == Arm::Fleet && self.hostile(unit.owner, owner) == hostile
            }))
        };
        let ours = fleets(place, false);
        ours > 0
            && self.scenario[place]
                .by_sea
                .iter()
                .all(|sea| fleets(sea, true) <= ours)
    }
}

fn card_of(scenario: &Scenario, fort: Fort) -> Option<Card> {
    fort.hanse.map_or(scenario[fort.place].card, |_| {
        Some(scenario.landmarks.hansa)
    })
}

impl Realm {
    pub fn taker(&self, fort: Fort) -> Option<Power> {
        let city = self
            .campaign
            .hanse_taken
            .iter()
            .find(|(other, _)| *other == fort);
        fort.hanse
            .map_or(self.taken[fort.place], |_| city.map(|(_, taker)| *taker))
    }
}

pub fn strength<'a>(units: impl IntoIterator<Item = &'a Unit>) -> u32 {
    units.into_iter().map(|unit| unit.strength).sum()
}
