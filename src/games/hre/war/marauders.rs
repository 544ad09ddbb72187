//! Those who move by themselves: marauders, and minor states that nobody controls (rule 6.1).

use std::cmp::Reverse;

use super::forts::strength;
use super::{Clash, MovementNews, Side};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Border, Card, Leaders, Owner, Place, Situation};

impl Situation<'_> {
    /// Where a band of this strength goes: the highest card value, then the fewest defenders, the
    /// lowest cost and the first id.
    pub fn prey(self, from: Place, band: u32) -> Option<Place> {
        let scenario = self.scenario;
        let defenders = |place| {
            strength_against(self, Owner::Marauders, place) + self.garrison(Place::into(place))
        };
        let open = |&place: &Place| {
            let barred = !self.scenario.admits(place, Owner::Marauders)
                || scenario[place].card == Some(scenario.landmarks.turkey);
            !barred && !self.is_looted(place) && band > defenders(place)
        };
        scenario[from]
            .adjacent
            .iter()
            .filter(open)
            .min_by_key(|&place| {
                let info = &scenario[place];
                let cost = u32::from(info.forest)
                    + u32::from(matches!(
                        info.border(from),
                        Border::River | Border::Mountain
                    ));
                (
                    Reverse(info.card.map(|card| scenario[card].value)),
                    defenders(place),
                    cost,
                )
            })
    }
}

fn strength_against(now: Situation, owner: Owner, place: Place) -> u32 {
    strength(
        now.land_units_in(place)
            .filter(|unit| now.hostile(unit.owner, owner)),
    )
}

impl Referee<'_, '_> {
    /// One band acts. Whatever it does ends in `conclude`.
    pub(super) fn maraud(&mut self, place: Place) {
        let (now, band) = (self.now(), Owner::Marauders);
        let units =
            now.pick_units(|unit| unit.place == place && unit.owner == band && !unit.effort.halted);
        let ours = strength(units.iter().map(|&index| &now.units[index]));
        let here = now
            .defender(place, band)
            .filter(|_| ours > strength_against(now, band, place));
        let to = if here.is_some() {
            Some(place)
        } else {
            now.prey(place, ours)
        };
        for index in units {
            let unit = &mut self.realm.units[index];
            (unit.effort.halted, unit.effort.engaged) = (true, Some(Side::Attacker));
            unit.effort.origin = Some(place).filter(|_| here.is_none());
            unit.place = to.unwrap_or(place);
        }
        match (here, to) {
            (Some(defender), _) => self.meet(Clash {
                place,
                attacker: band,
                leaders: Leaders::NONE,
                defender,
                from: None,
                by_sea: false,
            }),
            (None, Some(to)) => {
                self.realm.campaign.paths.push((band, vec![place, to]));
                self.announce(MovementNews::Roamed {
                    from: place,
                    to,
                    strength: ours,
                });
                self.arrive(band, Leaders::NONE, to, Some(place), false);
            }
            (None, None) => {
                self.realm
                    .units
                    .retain(|unit| unit.effort.engaged.is_none());
                if ours > 0 {
                    self.announce(MovementNews::Dispersed(place));
                }
                self.conclude(band, place);
            }
        }
    }

    /// A band that has entered a province loots it, if it survives.
    pub(super) fn pillage(&mut self, place: Place) {
        let entered = self.realm.units_in(place).any(|unit| {
            unit.effort.engaged == Some(Side::Attacker) && unit.effort.origin.is_some()
        });
        if entered && !self.realm.is_looted(place) {
            self.lay_waste(Owner::Marauders, place, 0);
        }
    }

    /// A minor state attacks, with all its units, the first hostile ones in its provinces that it outnumbers.
    pub(super) fn defend_homeland(&mut self, card: Card) {
        let (now, state) = (self.now(), Owner::Minor(card));
        let units = now.pick_units(|unit| unit.owner == state && unit.arm.is_land());
        let ours = strength(units.iter().map(|&index| &now.units[index]));
        let homeland = self.scenario.provinces.filter(|place| {
            self.scenario[place]
                .card
                .is_some_and(|other| now.is_homeland(other, state))
        });
        let target = homeland.iter().find_map(|place| {
            let afield = strength(now.units_in(place).filter(|unit| now.bars(unit, state)));
            Some((place, now.defender(place, state).filter(|_| ours > afield)?))
        });
        let Some((place, defender)) = target else {
            return self.proceed();
        };
        let from = units
            .iter()
            .map(|&index| now.units[index].place)
            .find(|&other| other != place);
        let leaders = now
            .leaders
            .select(|whereabouts| whereabouts.owner() == Some(state));
        for index in units {
            let unit = &mut self.realm.units[index];
            (unit.place, unit.effort.engaged) = (place, Some(Side::Attacker));
        }
        self.place_leaders(leaders, place);
        self.meet(Clash {
            place,
            attacker: state,
            leaders,
            defender,
            from,
            by_sea: false,
        });
    }
}
