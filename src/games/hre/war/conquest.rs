//! Taking provinces and leaders, and losing them again (rules 6.7, 6.9 and 7.1).

use super::{CombatNews, ConquestNews, Fort, MovementNews, Side, forts, limits};
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Arm, Card, Leaders, Owner, Place, Places, Power, Realm, Situation, Status, Whereabouts,
    corrections, forces,
};

/// 6.7: those of `leaders` who have no friendly unit with them are captured. Marauders and
/// independent states take no prisoners.
pub(super) fn capture_alone(referee: &mut Referee, leaders: Leaders, enemy: Owner) {
    for leader in leaders.iter() {
        let now = referee.now();
        let Whereabouts::Serving(owner, place) = now.realm.leaders[leader] else {
            continue;
        };
        let present = |hostile| {
            now.realm
                .land_units_in(place)
                .any(|unit| now.hostile(unit.owner, owner) == hostile)
        };
        if !present(false) && (present(true) || forts::is_held_against(now, place.into(), owner)) {
            let captor = now.patron(enemy);
            forces::remove_leader(
                referee,
                leader,
                captor.map_or(Whereabouts::Dead, Whereabouts::Captive),
            );
            referee.announce(CombatNews::Captured { leader, captor });
        }
    }
}

/// An army overruns hostile leaders who have no unit, city or garrison to shelter them.
pub(super) fn overrun(referee: &mut Referee, by: Owner, place: Place) {
    let now = referee.now();
    let exposed = |owner| {
        let garrisoned = forts::open_garrison(now, place) > 0
            && !forts::is_held_against(now, place.into(), owner);
        now.hostile(owner, by)
            && !garrisoned
            && forts::shelter(now, place, owner).is_none_or(|fort| forts::defence(now, fort) == 0)
    };
    if now
        .realm
        .land_units_in(place)
        .any(|unit| !now.hostile(unit.owner, by))
    {
        capture_alone(
            referee,
            now.realm
                .leaders_in(place)
                .filter(|leader| now.realm.leaders[leader].owner().is_some_and(exposed)),
            by,
        );
    }
}

/// 6.9: a side with units in a hostile province takes it when no hostile unit or garrison is
/// left. A Hanseatic city is no part of its province.
pub(super) fn take_if_clear(referee: &mut Referee, power: Power, place: Place) {
    let (now, fort) = (referee.now(), Fort::from(place));
    let Some(card) = referee.scenario[place].card else {
        return;
    };
    let holds_out = |unit| {
        now.hostile_unit(unit, power)
            && forts::inside(now, unit).is_none_or(|inside| inside == fort)
    };
    if !forts::is_held_against(now, fort, power.into())
        || forts::presence(now, power, place) == 0
        || forts::garrison(now, fort) > 0
        || now.realm.land_units_in(place).any(holds_out)
    {
        return;
    }
    let regained = now
        .patron_of(card)
        .is_some_and(|patron| now.realm.allied(patron, power));
    let conquered = matches!(now.realm.cards[card], Status::Conquered(_));
    referee.realm.taken[place] = Some(power).filter(|_| !regained || conquered);
    referee.announce(ConquestNews::Taken {
        power,
        fort,
        regained,
    });
    put_to_sea(referee, power, place);
    let ours =
        |place| referee.realm.taken[place].is_some_and(|taker| referee.realm.allied(taker, power));
    if !regained && referee.scenario[card].provinces.iter().all(ours) {
        conquer(referee, power, card);
    }
}

/// A fortress has fallen. A province's own goes with the province.
pub(super) fn take_city(referee: &mut Referee, power: Power, fort: Fort) {
    if fort.hanse.is_none() {
        return;
    }
    let hansa = referee.scenario.landmarks.hansa;
    let regained = referee
        .now()
        .patron_of(hansa)
        .is_some_and(|patron| referee.realm.allied(patron, power));
    referee
        .realm
        .campaign
        .hanse_taken
        .retain(|(other, _)| *other != fort);
    referee
        .realm
        .campaign
        .hanse_taken
        .extend((!regained).then_some((fort, power)));
    referee.announce(ConquestNews::Taken {
        power,
        fort,
        regained,
    });
    let now = referee.now();
    let mut cities = referee
        .scenario
        .lands(hansa)
        .iter()
        .flat_map(|place| forts::forts_in(referee.scenario, place));
    if cities.all(|city| {
        city.hanse.is_none()
            || now
                .realm
                .taker(city)
                .is_some_and(|taker| now.realm.allied(taker, power))
    }) {
        conquer(referee, power, hansa);
    }
}

/// 7.1
pub fn lapse_conquests(referee: &mut Referee) {
    let scenario = referee.scenario;
    for card in scenario.cards.keys().iter() {
        if let Status::Conquered(power) = referee.realm.cards[card]
            && (held_by_units(referee.now(), power) & scenario.lands(card)).is_empty()
        {
            referee.set_card(card, Status::Independent);
            referee.announce(ConquestNews::Freed { power, card });
        }
    }
    let is_conquered = |realm: &Realm, card| matches!(realm.cards[card], Status::Conquered(_));
    for place in scenario.provinces.iter() {
        if let Some(power) = referee.realm.taken[place]
            && !held_by_units(referee.now(), power).contains(place)
            && !scenario[place]
                .card
                .is_some_and(|card| is_conquered(referee.realm, card))
        {
            referee.realm.taken[place] = None;
            referee.announce(ConquestNews::Left { power, place });
        }
    }
    if !is_conquered(referee.realm, scenario.landmarks.hansa) {
        let mut cities = std::mem::take(&mut referee.realm.campaign.hanse_taken);
        cities.retain(|(fort, power)| held_by_units(referee.now(), *power).contains(fort.place));
        referee.realm.campaign.hanse_taken = cities;
    }
}

/// A band that has entered a province loots it, if it survives.
pub fn pillage(referee: &mut Referee, place: Place) {
    let entered = referee
        .realm
        .units_in(place)
        .any(|unit| unit.effort.engaged == Some(Side::Attacker) && unit.effort.origin.is_some());
    if entered && !referee.realm.is_looted(place) {
        lay_waste(referee, Owner::Marauders, place, 0);
    }
}

/// 6.9: it stays looted until the end of the next turn.
pub fn lay_waste(referee: &mut Referee, owner: Owner, place: Place, crowns: u32) {
    referee.realm.looted.push((place, referee.realm.turn + 1));
    referee.announce(ConquestNews::Looted {
        owner,
        place,
        crowns,
    });
}

/// Reserve cards never change hands, and a removed one is out of the game.
fn conquer(referee: &mut Referee, power: Power, card: Card) {
    if referee.scenario[card].is_reserve() || referee.realm.cards[card] == Status::Removed {
        return;
    }
    let status = referee.set_card(card, Status::Conquered(power));
    forces::disband_minor(referee, card);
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
    let fleets = now.realm.pick_units(|unit| {
        unit.place == place && unit.arm == Arm::Fleet && now.hostile_unit(unit, taker)
    });
    let is_closed =
        |sea| now.in_force(corrections::LIMITS_BIND) && limits::at_sea(now, &fleets, sea).is_some();
    let sea = now.scenario[place]
        .by_sea
        .iter()
        .min_by_key(|&sea| is_closed(sea));
    if let Some(sea) = sea.filter(|_| !fleets.is_empty()) {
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
