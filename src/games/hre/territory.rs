//! Where an owner is among friends (rules 1.5 and 4.7).

use super::{Owner, Place, Places, Power, Situation, war};

/// 1.5
pub fn is_friendly(now: Situation, place: Place, to: Owner) -> bool {
    let (info, hansa) = (&now.scenario[place], now.scenario.landmarks.hansa);
    let its_own =
        now.realm.taken[place].is_none() && info.card.is_some_and(|card| now.is_homeland(card, to));
    let Some(power) = now.patron(to) else {
        return its_own;
    };
    let ours = |other: Option<Power>| other.is_some_and(|other| now.realm.allied(power, other));
    its_own
        || ours(now.master(place))
        || (!info.hanse.is_empty() && ours(now.realm.cards[hansa].holder()))
        || war::masks(now, power, place)
}

pub fn friendly(now: Situation, to: Owner) -> Places {
    now.scenario
        .provinces
        .filter(|place| is_friendly(now, place, to))
}

/// 4.7: the nearest friendly province with no hostile units, and then the first by id.
/// Land is searched first, and then the whole map.
pub fn refuge(
    now: Situation,
    owner: Owner,
    from: Place,
    is_open: impl Fn(Place) -> bool,
) -> Option<Place> {
    let safe = friendly(now, owner) - now.occupied_against(owner);
    let safe =
        safe.filter(|place| place != from && now.scenario.admits(place, owner) && is_open(place));
    let mut rings = now.scenario.rings(from);
    rings
        .find_map(|ring| (ring & safe).iter().next())
        .or_else(|| safe.iter().next())
}
