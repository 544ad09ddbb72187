//! Taking provinces and leaders, and losing them again (rules 6.7, 6.9 and 7.1).

use super::{CombatNews, ConquestNews, Fort, MovementNews};
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Arm, Card, Leaders, Owner, Place, Places, Power, Situation, Status, Whereabouts,
};

impl Referee<'_, '_> {
    /// 6.7: those of `leaders` who have no friendly unit with them are captured. Marauders and
    /// independent states take no prisoners.
    pub(super) fn capture_alone(&mut self, leaders: Leaders, enemy: Owner) {
        for leader in leaders.iter() {
            let now = self.now();
            let Whereabouts::Serving(owner, place) = now.leaders[leader] else {
                continue;
            };
            let present = |hostile| {
                now.land_units_in(place)
                    .any(|unit| now.hostile(unit.owner, owner) == hostile)
            };
            if !present(false) && (present(true) || now.is_held_against(place.into(), owner)) {
                let captor = now.patron(enemy);
                self.remove_leader(
                    leader,
                    captor.map_or(Whereabouts::Dead, Whereabouts::Captive),
                );
                self.announce(CombatNews::Captured { leader, captor });
            }
        }
    }

    /// An army overruns hostile leaders who have no unit, city or garrison to shelter them.
    pub(super) fn overrun(&mut self, by: Owner, place: Place) {
        let now = self.now();
        let exposed = |owner| {
            let garrisoned =
                now.open_garrison(place) > 0 && !now.is_held_against(place.into(), owner);
            now.hostile(owner, by)
                && !garrisoned
                && now
                    .shelter(place, owner)
                    .is_none_or(|fort| now.defence(fort) == 0)
        };
        if now
            .land_units_in(place)
            .any(|unit| !now.hostile(unit.owner, by))
        {
            self.capture_alone(
                now.leaders_in(place)
                    .filter(|leader| now.leaders[leader].owner().is_some_and(exposed)),
                by,
            );
        }
    }

    /// 6.9: a side with units in a hostile province takes it when no hostile unit or garrison is
    /// left. A Hanseatic city is no part of its province.
    pub(super) fn take_if_clear(&mut self, power: Power, place: Place) {
        let (now, fort) = (self.now(), Fort::from(place));
        let Some(card) = self.scenario[place].card else {
            return;
        };
        let holds_out = |unit| {
            now.hostile_unit(unit, power) && now.inside(unit).is_none_or(|inside| inside == fort)
        };
        if !now.is_held_against(fort, power.into())
            || now.presence(power, place) == 0
            || now.garrison(fort) > 0
            || now.land_units_in(place).any(holds_out)
        {
            return;
        }
        let regained = now
            .patron_of(card)
            .is_some_and(|patron| now.allied(patron, power));
        let conquered = matches!(now.cards[card], Status::Conquered(_));
        self.realm.taken[place] = Some(power).filter(|_| !regained || conquered);
        self.announce(ConquestNews::Taken {
            power,
            fort,
            regained,
        });
        put_to_sea(self, power, place);
        let ours =
            |place| self.realm.taken[place].is_some_and(|taker| self.realm.allied(taker, power));
        if !regained && self.scenario[card].provinces.iter().all(ours) {
            conquer(self, power, card);
        }
    }

    /// A fortress has fallen. A province's own goes with the province.
    pub(super) fn take_city(&mut self, power: Power, fort: Fort) {
        if fort.hanse.is_none() {
            return;
        }
        let hansa = self.scenario.landmarks.hansa;
        let regained = self
            .now()
            .patron_of(hansa)
            .is_some_and(|patron| self.realm.allied(patron, power));
        self.realm
            .campaign
            .hanse_taken
            .retain(|(other, _)| *other != fort);
        self.realm
            .campaign
            .hanse_taken
            .extend((!regained).then_some((fort, power)));
        self.announce(ConquestNews::Taken {
            power,
            fort,
            regained,
        });
        let now = self.now();
        let mut cities = self
            .scenario
            .lands(hansa)
            .iter()
            .flat_map(|place| self.scenario.forts(place));
        if cities.all(|city| {
            city.hanse.is_none()
                || now
                    .taker(city)
                    .is_some_and(|taker| now.allied(taker, power))
        }) {
            conquer(self, power, hansa);
        }
    }

    /// 7.1
    pub fn lapse_conquests(&mut self) {
        let scenario = self.scenario;
        for card in scenario.cards.keys().iter() {
            if let Status::Conquered(power) = self.realm.cards[card]
                && (held_by_units(self.now(), power) & scenario.lands(card)).is_empty()
            {
                self.set_card(card, Status::Independent);
                self.announce(ConquestNews::Freed { power, card });
            }
        }
        let is_conquered = |realm: &crate::games::hre::Realm, card| {
            matches!(realm.cards[card], Status::Conquered(_))
        };
        for place in scenario.provinces.iter() {
            if let Some(power) = self.realm.taken[place]
                && !held_by_units(self.now(), power).contains(place)
                && !scenario[place]
                    .card
                    .is_some_and(|card| is_conquered(self.realm, card))
            {
                self.realm.taken[place] = None;
                self.announce(ConquestNews::Left { power, place });
            }
        }
        if !is_conquered(self.realm, scenario.landmarks.hansa) {
            let mut cities = std::mem::take(&mut self.realm.campaign.hanse_taken);
            cities.retain(|(fort, power)| held_by_units(self.now(), *power).contains(fort.place));
            self.realm.campaign.hanse_taken = cities;
        }
    }
}

/// Reserve cards never change hands, and a removed one is out of the game.
fn conquer(referee: &mut Referee, power: Power, card: Card) {
    if referee.scenario[card].is_reserve() || referee.realm.cards[card] == Status::Removed {
        return;
    }
    let status = referee.set_card(card, Status::Conquered(power));
    referee.disband_minor(card);
    if status != Status::Conquered(power) {
        referee.scenario[card]
            .provinces
            .iter()
            .for_each(|place| referee.realm.taken[place] = None);
    }
    referee.announce(ConquestNews::Conquered {
        power,
        card,
        status,
    });
}

/// 6.10
fn put_to_sea(referee: &mut Referee, taker: Power, place: Place) {
    let now = referee.now();
    let fleets = now.pick_units(|unit| {
        unit.place == place && unit.arm == Arm::Fleet && now.hostile_unit(unit, taker)
    });
    if let Some(sea) = referee.scenario[place]
        .by_sea
        .iter()
        .next()
        .filter(|_| !fleets.is_empty())
    {
        fleets
            .into_iter()
            .for_each(|index| referee.realm.units[index].place = sea);
        referee.announce(MovementNews::PutToSea {
            from: place,
            to: sea,
        });
    }
}

/// Where a power has land units, its minor states' included.
fn held_by_units(now: Situation, power: Power) -> Places {
    let land = now.realm.units.iter().filter(|unit| unit.arm.is_land());
    land.filter(|unit| now.commander(unit.owner) == Some(power))
        .map(|unit| unit.place)
        .collect()
}
