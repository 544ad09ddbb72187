//! What every chapter does to units: raising them, losses, and moving them out of harm's way.

use super::news::common::Common;
use super::referee::Referee;
use super::{Arm, Card, Leader, Owner, Place, Power, Status, Troops, Unit, Whereabouts};

impl Referee<'_, '_> {
    /// Puts a whole unit on the map. The caller has checked the counter mix.
    pub fn raise(&mut self, owner: Owner, arm: Arm, mercenary: bool, place: Place) {
        let unit = self.scenario.unit(owner, arm, mercenary, place);
        self.realm.units.push(unit);
    }

    /// 1.7: takes up to `points` of strength from the units that pass `among`, and says which
    /// types lost how much. A garrison is its caller's business.
    pub fn suffer(&mut self, points: u32, among: impl Fn(&Unit) -> bool) -> Troops {
        let mut lost = Troops::default();
        for _ in 0..points {
            let Some(index) = self.first_to_suffer(&among) else {
                break;
            };
            let unit = &mut self.realm.units[index];
            lost.add(unit.arm, 1);
            unit.strength -= 1;
            if unit.strength == 0 {
                self.destroy(index);
            }
        }
        lost
    }

    /// 1.7: an index into the realm's units.
    pub fn first_to_suffer(&self, among: impl Fn(&Unit) -> bool) -> Option<usize> {
        let now = self.now();
        let order = |unit: &Unit| {
            let habits = now
                .commander(unit.owner)
                .map(|power| &self.secrets[power].habits);
            now.scenario
                .loss_order(unit, habits.map_or(&[], |habits| &habits.losses))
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
    pub fn destroy(&mut self, index: usize) {
        let unit = self.realm.units.remove(index);
        let tercio = (unit.owner, unit.arm) == (Power::Spain.into(), Arm::EliteInfantry);
        // 3.6
        self.realm.books.tercios_lost += u32::from(tercio && self.scenario.options.fragile_tercios);
    }

    /// A leader leaves the map or his employer. Any cards ceded to him become independent.
    pub fn remove_leader(&mut self, leader: Leader, fate: Whereabouts) {
        self.realm.leaders[leader] = fate;
        for card in self
            .realm
            .cards
            .select(|status| *status == Status::Ceded(leader))
            .iter()
        {
            self.set_card(card, Status::Independent);
        }
    }

    /// 6.9 and event 16: a minor state's units and leader leave the map.
    pub fn disband_minor(&mut self, card: Card) {
        let state = Owner::Minor(card);
        self.realm.units.retain(|unit| unit.owner != state);
        for leader in self
            .realm
            .leaders
            .select(|at| at.owner() == Some(state))
            .iter()
        {
            self.remove_leader(leader, Whereabouts::Waiting);
        }
    }

    /// 4.7: an owner's land units and leaders in `place` go to the nearest friendly province with
    /// no hostile units. With none, the units are lost and the leaders leave the map.
    pub fn displace(&mut self, owner: Owner, from: Place) {
        let to = self.now().refuge(owner, from);
        let theirs = |unit: &Unit| unit.owner == owner && unit.place == from && unit.arm.is_land();
        let troops = self
            .realm
            .units
            .iter()
            .filter(|unit| theirs(unit))
            .collect();
        match to {
            Some(to) => self
                .realm
                .units
                .iter_mut()
                .filter(|unit| theirs(unit))
                .for_each(|unit| unit.place = to),
            None => self.realm.units.retain(|unit| !theirs(unit)),
        }
        for leader in self
            .realm
            .leaders
            .select(|at| *at == Whereabouts::Serving(owner, from))
            .iter()
        {
            match to {
                Some(to) => self.realm.leaders[leader] = Whereabouts::Serving(owner, to),
                None => self.remove_leader(leader, Whereabouts::Waiting),
            }
        }
        self.announce(Common::Displaced {
            owner,
            troops,
            from,
            to,
        });
    }
}
