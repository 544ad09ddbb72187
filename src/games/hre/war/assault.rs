//! What an army can do where it stands: attack, storm, mask and loot (rules 6.5, 6.8, 6.9).

use super::error::CITIES;
use super::force::Muster;
use super::forts::strength;
use super::{Army, Clash, Field, Force, Fort, Head, WarError};
use crate::engine::{fold, without_umlauts, words_of};
use crate::games::hre::{Owner, Place, Places, Power, Scenario, Situation, Troops};
use crate::games::place_names::other_names;

/// An army before a hostile fortress.
#[derive(Clone, Debug)]
pub struct Assault {
    pub army: Army,
    pub fort: Fort,
    pub keeper: Owner,
}

impl Situation<'_> {
    /// All that a power has in the province of `head`. They act together, whoever is named.
    pub fn host(self, power: Power, head: Head) -> Result<Army, WarError> {
        let (place, _) = self.locate(power, head)?;
        let units = self.pick_units(|unit| {
            unit.place == place && unit.arm.is_land() && self.commander(unit.owner) == Some(power)
        });
        if units.is_empty() {
            return Err(WarError::NoUnits(head));
        }
        Ok(self.army(
            place,
            self.leaders_in(place) & self.leaders_of(power),
            units,
        ))
    }

    /// The army that an order names; or with none named, the only one that passes `check`.
    pub fn meant<T>(
        self,
        power: Power,
        head: Option<Head>,
        check: impl Fn(Head) -> Result<T, WarError>,
    ) -> Result<T, WarError> {
        if let Some(head) = head {
            return check(head);
        }
        let able = self
            .heads(power)
            .into_iter()
            .filter(|&head| check(head).is_ok());
        let able: Vec<_> = able.collect();
        let places: Places = able
            .iter()
            .filter_map(|&head| Some(self.locate(power, head).ok()?.0))
            .collect();
        match places.len() {
            0 => Err(WarError::NoArmyAble),
            1 => check(able[0]),
            _ => Err(WarError::SeveralAble(able)),
        }
    }

    /// 6.5 and 6.9: against units in the field, or else a garrison with no city.
    pub fn may_attack(self, power: Power, head: Head) -> Result<(Army, Clash), WarError> {
        let army = self.host(power, head)?;
        let (place, attacker) = (army.place, Owner::Power(power));
        let garrison = self
            .keeper(place.into())
            .filter(|&keeper| self.open_garrison(place) > 0 && self.hostile(keeper, attacker));
        let (defender, restraint) = match (self.defender(place, attacker), garrison) {
            (Some(defender), _) => (defender, self.field_restraint(power, place)),
            (None, Some(keeper)) => (
                keeper,
                self.restraint(power, keeper, place, self.scenario[place].card),
            ),
            (None, None) => {
                return Err(WarError::NobodyToAttack(place));
            }
        };
        if let Some(barrier) = restraint {
            return Err(WarError::Closed(place, barrier));
        }
        // An army that has just driven off the units may still fall on the garrison.
        let fought = army
            .units
            .iter()
            .any(|&index| self.units[index].effort.fought);
        if self.campaign.assailed.contains(&(place.into(), power))
            || (fought && self.defender(place, attacker).is_some())
        {
            return Err(WarError::AlreadyFought);
        }
        let clash = Clash {
            place,
            attacker,
            leaders: army.leaders,
            defender,
            from: None,
            by_sea: false,
        };
        Ok((army, clash))
    }

    /// The hostile fortresses of a province that anyone defends.
    pub fn hostile_forts(self, power: Power, place: Place) -> impl Iterator<Item = Fort> + Clone {
        self.scenario
            .forts(place)
            .filter(move |&fort| self.is_held_against(fort, power.into()) && self.defence(fort) > 0)
    }

    /// 6.8. With no `fort`, the province's own, or else its first.
    pub fn may_storm(
        self,
        power: Power,
        head: Head,
        fort: impl Fn(Fort) -> bool,
    ) -> Result<Assault, WarError> {
        let army = before_walls(self, power, head)?;
        let mut forts = self.hostile_forts(power, army.place);
        let Some((fort, keeper)) = forts
            .find(|&it| fort(it))
            .and_then(|fort| Some((fort, self.keeper(fort)?)))
        else {
            let open = self.hostile_forts(power, army.place).collect();
            return Err(WarError::NoSuchFort { open });
        };
        if self.campaign.assailed.iter().any(|&(other, by)| {
            other.place == fort.place
                && by == power
                && self.scenario.forts(fort.place).any(|it| it == other)
        }) {
            return Err(WarError::AlreadyAssailed);
        }
        let card = fort.hanse.map_or(self.scenario[fort.place].card, |_| {
            Some(self.scenario.landmarks.hansa)
        });
        match self.restraint(power, keeper, fort.place, card) {
            Some(barrier) => Err(WarError::Closed(fort.place, barrier)),
            None => Ok(Assault { army, fort, keeper }),
        }
    }

    pub(super) fn storm_musters(
        self,
        assault: &Assault,
        idle: Option<Owner>,
    ) -> [Muster<'static>; 2] {
        let fights = |&index: &usize| Some(self.units[index].owner) != idle;
        let inside = self.pick_units(|unit| self.inside(unit) == Some(assault.fort));
        let muster = |units: Vec<usize>, garrison, leaders| Muster {
            units: units.into_iter().filter(fights).collect(),
            garrison,
            leaders,
            habits: None,
        };
        [
            muster(assault.army.units.clone(), 0, assault.army.leaders),
            muster(
                inside,
                self.garrison(assault.fort),
                self.leaders_with(assault.keeper, assault.fort.place),
            ),
        ]
    }

    pub fn storm_odds(self, assault: &Assault) -> u32 {
        let forces = behind_walls(
            self.storm_musters(assault, None)
                .map(|muster| self.force(muster)),
        );
        STORM.odds(&self.scenario.war, &forces)
    }

    /// 6.8: the units that would stay.
    pub fn may_mask(
        self,
        power: Power,
        head: Head,
        troops: Troops,
    ) -> Result<(Place, Vec<usize>), WarError> {
        let mut army = before_walls(self, power, head)?;
        army.units
            .sort_by_cached_key(|&index| self.scenario.loss_order(&self.units[index], &[]));
        let units = self.choose(&army.units, troops, CITIES)?;
        let (ours, theirs) = (
            strength(units.iter().map(|&index| &self.units[index])),
            self.to_mask(power, army.place),
        );
        if ours < theirs {
            return Err(WarError::TooWeakToMask { ours, theirs });
        }
        Ok((army.place, units))
    }

    /// 6.9
    pub fn may_loot(self, power: Power, head: Head) -> Result<Place, WarError> {
        let place = self.host(power, head)?.place;
        if !self.taken[place].is_some_and(|taker| self.allied(taker, power)) {
            Err(WarError::NotTaken(place))
        } else if self.is_looted(place) {
            Err(WarError::AlreadyLooted(place))
        } else {
            Ok(place)
        }
    }
}

fn before_walls(now: Situation, power: Power, head: Head) -> Result<Army, WarError> {
    let army = now.host(power, head)?;
    if now.hostile_forts(power, army.place).next().is_none() {
        return Err(WarError::NoCity(army.place));
    }
    if now.defender(army.place, power.into()).is_some() {
        return Err(WarError::FieldFirst(army.place));
    }
    Ok(army)
}

impl Scenario {
    /// Whether an order's word, if it has one, names this fortress. It may be two letters out.
    pub fn names_fort(&self, city: Option<&str>, fort: Fort) -> bool {
        let info = &self[fort.place];
        let names = fort
            .hanse
            .map_or(&info.cities[..], |index| &info.hanse[index..=index]);
        let is_called = |name: &String, word: &str| {
            let words = words_of(name);
            let near = |first: &String| {
                first.starts_with(word) || strsim::damerau_levenshtein(first, word) <= 2
            };
            let is_word =
                |other: &&str| [fold(other), without_umlauts(other)].contains(&word.into());
            words.first().is_some_and(near) || other_names(&words).iter().any(is_word)
        };
        city.is_none_or(|word| names.iter().any(|name| is_called(name, word)))
    }
}

pub const STORM: Field = Field {
    forest: false,
    crossing: false,
    mountain: false,
    storm: true,
};

/// The defenders of a city never break.
pub fn behind_walls([attackers, defenders]: [Force; 2]) -> [Force; 2] {
    [
        attackers,
        Force {
            stand: None,
            ..defenders
        },
    ]
}
