//! What an army can do where it stands: attack, storm, mask and loot (rules 6.5, 6.8, 6.9).

use super::error::CITIES;
use super::force::{self, Muster};
use super::forts::{self, strength};
use super::{Army, Clash, Field, Force, Fort, Head, WarError, army, limits, tactical};
use crate::engine::{fold, without_umlauts, words_of};
use crate::games::hre::{Owner, Place, Places, Power, Scenario, Situation, Troops, corrections};
use crate::games::place_names::other_names;

/// An army before a hostile fortress.
#[derive(Clone, Debug)]
pub struct Assault {
    pub army: Army,
    pub fort: Fort,
    pub keeper: Owner,
}

/// All that a power has in the province of `head`. They act together, whoever is named.
pub fn host(now: Situation, power: Power, head: Head) -> Result<Army, WarError> {
    let (place, _) = army::locate(now, power, head)?;
    let units = now.realm.pick_units(|unit| {
        unit.place == place && unit.arm.is_land() && now.commander(unit.owner) == Some(power)
    });
    if units.is_empty() {
        return Err(WarError::NoUnits(head));
    }
    Ok(Army::new(
        now,
        place,
        now.realm.leaders_in(place) & army::leaders_of(now, power),
        units,
    ))
}

/// The army that an order names; or with none named, the only one that passes `check`.
pub fn meant<T>(
    now: Situation,
    power: Power,
    head: Option<Head>,
    check: impl Fn(Head) -> Result<T, WarError>,
) -> Result<T, WarError> {
    if let Some(head) = head {
        return check(head);
    }
    let able = army::heads(now, power)
        .into_iter()
        .filter(|&head| check(head).is_ok());
    let able: Vec<_> = able.collect();
    let places: Places = able
        .iter()
        .filter_map(|&head| Some(army::locate(now, power, head).ok()?.0))
        .collect();
    match places.len() {
        0 => Err(WarError::NoArmyAble),
        1 => check(able[0]),
        _ => Err(WarError::SeveralAble(able)),
    }
}

/// 6.5 and 6.9: against units in the field, or else a garrison with no city.
pub fn may_attack(now: Situation, power: Power, head: Head) -> Result<(Army, Clash), WarError> {
    let army = host(now, power, head)?;
    let (place, attacker) = (army.place, Owner::Power(power));
    let garrison = forts::keeper(now, place.into())
        .filter(|&keeper| forts::open_garrison(now, place) > 0 && now.hostile(keeper, attacker));
    let (defender, restraint) = match (force::defender(now, place, attacker), garrison) {
        (Some(defender), _) => (defender, limits::field_restraint(now, power, place)),
        (None, Some(keeper)) => (
            keeper,
            limits::restraint(now, power, keeper, place, now.scenario[place].card),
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
        .any(|&index| now.realm.units[index].effort.fought);
    if now.realm.campaign.assailed.contains(&(place.into(), power))
        || (fought && force::defender(now, place, attacker).is_some())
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
pub fn hostile_forts(
    now: Situation,
    power: Power,
    place: Place,
) -> impl Iterator<Item = Fort> + Clone {
    forts::forts_in(now.scenario, place).filter(move |&fort| {
        forts::is_held_against(now, fort, power.into()) && forts::defence(now, fort) > 0
    })
}

/// 6.8. With no `fort`, the province's own, or else its first.
pub fn may_storm(
    now: Situation,
    power: Power,
    head: Head,
    fort: impl Fn(Fort) -> bool,
) -> Result<Assault, WarError> {
    let army = before_walls(now, power, head)?;
    let mut forts = hostile_forts(now, power, army.place);
    let Some((fort, keeper)) = forts
        .find(|&it| fort(it))
        .and_then(|fort| Some((fort, forts::keeper(now, fort)?)))
    else {
        let open = hostile_forts(now, power, army.place).collect();
        return Err(WarError::NoSuchFort { open });
    };
    if now.realm.campaign.assailed.iter().any(|&(other, by)| {
        other.place == fort.place
            && by == power
            && forts::forts_in(now.scenario, fort.place).any(|it| it == other)
    }) {
        return Err(WarError::AlreadyAssailed);
    }
    let card = fort.hanse.map_or(now.scenario[fort.place].card, |_| {
        Some(now.scenario.landmarks.hansa)
    });
    match limits::restraint(now, power, keeper, fort.place, card) {
        Some(barrier) => Err(WarError::Closed(fort.place, barrier)),
        None => Ok(Assault { army, fort, keeper }),
    }
}

pub(super) fn storm_musters(
    now: Situation,
    assault: &Assault,
    idle: Option<Owner>,
) -> [Muster<'static>; 2] {
    let fights = |&index: &usize| Some(now.realm.units[index].owner) != idle;
    let inside = now
        .realm
        .pick_units(|unit| forts::inside(now, unit) == Some(assault.fort));
    let muster = |units: Vec<usize>, garrison, leaders| Muster {
        units: units.into_iter().filter(fights).collect(),
        garrison,
        leaders,
        preferences: None,
    };
    [
        muster(assault.army.units.clone(), 0, assault.army.leaders),
        muster(
            inside,
            forts::garrison(now, assault.fort),
            force::leaders_with(now, assault.keeper, assault.fort.place),
        ),
    ]
}

pub fn storm_odds(now: Situation, power: Power, assault: &Assault) -> u32 {
    let forces =
        behind_walls(storm_musters(now, assault, None).map(|muster| force::draw_up(now, muster)));
    let owners = [power.into(), assault.keeper];
    tactical::odds(now, assault.fort.place, owners, walls(now), forces)
}

/// 6.8: the units that would stay.
pub fn may_mask(
    now: Situation,
    power: Power,
    head: Head,
    troops: Troops,
) -> Result<(Place, Vec<usize>), WarError> {
    let mut army = before_walls(now, power, head)?;
    army.units
        .sort_by_cached_key(|&index| now.scenario.loss_order(&now.realm.units[index], &[]));
    let units = army::choose(now.realm, &army.units, troops, CITIES)?;
    let (ours, theirs) = (
        strength(units.iter().map(|&index| &now.realm.units[index])),
        forts::to_mask(now, power, army.place),
    );
    if ours < theirs {
        return Err(WarError::TooWeakToMask { ours, theirs });
    }
    Ok((army.place, units))
}

/// 6.9
pub fn may_loot(now: Situation, power: Power, head: Head) -> Result<Place, WarError> {
    let place = host(now, power, head)?.place;
    if !now.realm.taken[place].is_some_and(|taker| now.realm.allied(taker, power)) {
        Err(WarError::NotTaken(place))
    } else if now.realm.is_looted(place) {
        Err(WarError::AlreadyLooted(place))
    } else {
        Ok(place)
    }
}

fn before_walls(now: Situation, power: Power, head: Head) -> Result<Army, WarError> {
    let army = host(now, power, head)?;
    if hostile_forts(now, power, army.place).next().is_none() {
        return Err(WarError::NoCity(army.place));
    }
    if force::defender(now, army.place, power.into()).is_some() {
        return Err(WarError::FieldFirst(army.place));
    }
    Ok(army)
}

/// Whether an order's word, if it has one, names this fortress. It may be two letters out.
pub fn names_fort(scenario: &Scenario, city: Option<&str>, fort: Fort) -> bool {
    let info = &scenario[fort.place];
    let names = fort
        .hanse
        .map_or(&info.cities[..], |index| &info.hanse[index..=index]);
    let is_called = |name: &String, word: &str| {
        let words = words_of(name);
        let near = |first: &String| {
            first.starts_with(word) || strsim::damerau_levenshtein(first, word) <= 2
        };
        let is_word = |other: &&str| [fold(other), without_umlauts(other)].contains(&word.into());
        words.first().is_some_and(near) || other_names(&words).iter().any(is_word)
    };
    city.is_none_or(|word| names.iter().any(|name| is_called(name, word)))
}

/// 6.8
pub fn walls(now: Situation) -> Field {
    Field {
        storm: true,
        guns_fire_twice: now.in_force(corrections::FORTRESS_FIRE),
        ..Field::default()
    }
}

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
