//! The limits on entering and attacking (rule 5.2 and section 8). Each binds every way of doing it.

use super::{Army, forts};
use crate::games::hre::{
    Card, Owner, Place, Places, Power, Realm, Scenario, Situation, Unit, corrections, territory,
};

const BALTIC: &str = "baltic";

/// Why an army may not enter a place, or attack there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Swiss,
    PolesStay,
    DutchStay,
    FrenchStay,
    SwedenBound,
    Turkey,
    Ban,
    Truce,
    Treaty,
    NoUnits,
}

/// Whether Sweden is still tied to its war with Poland.
pub fn sweden_is_bound(now: Situation) -> bool {
    !now.realm.campaign.sweden_is_free
        && now.patron_of(now.scenario.landmarks.poland) != Some(Power::Sweden)
}

/// Why an army may not enter a province, whoever is there.
pub fn on_land(now: Situation, army: &Army, to: Place) -> Option<Barrier> {
    let (scenario, landmarks) = (now.scenario, now.scenario.landmarks);
    let is = |card| scenario[to].card == Some(card);
    let national = |power: Power| army.nationals.contains(&power.into());
    let swedish = || {
        national(Power::Sweden)
            || army
                .owners
                .iter()
                .any(|&owner| now.commander(owner) == Some(Power::Sweden))
    };
    if let Some(&owner) = army.owners.iter().find(|&&it| !scenario.admits(to, it)) {
        Some(if owner == Owner::Minor(landmarks.poland) {
            Barrier::PolesStay
        } else {
            Barrier::Swiss
        })
    } else if army
        .owners
        .contains(&Owner::Minor(landmarks.united_provinces))
        && !dutch_ground(scenario).contains(to)
    {
        Some(Barrier::DutchStay)
    } else if french_stay(now.realm)
        && (army.french_leader || national(Power::France))
        && !is(landmarks.france)
    {
        Some(Barrier::FrenchStay)
    } else if sweden_is_bound(now) && swedish() && !is_open_to_sweden(now, to) {
        Some(Barrier::SwedenBound)
    } else if is(landmarks.turkey)
        && (army.leaders.is_empty() || (army.units.len() as u32) < scenario.war.turkey_units)
    {
        Some(Barrier::Turkey)
    } else {
        army.nationals
            .iter()
            .any(|&nation| is_banned(now, nation, to))
            .then_some(Barrier::Ban)
    }
}

/// Why these fleets may not enter a place.
pub fn at_sea(now: Situation, fleets: &[usize], to: Place) -> Option<Barrier> {
    let (scenario, landmarks) = (now.scenario, now.scenario.landmarks);
    let any =
        |test: &dyn Fn(&Unit) -> bool| fleets.iter().any(|&index| test(&now.realm.units[index]));
    let national = |owner: Owner| any(&|fleet| fleet.nation() == Some(owner));
    let swedish = || {
        national(Power::Sweden.into())
            || any(&|fleet| now.commander(fleet.owner) == Some(Power::Sweden))
    };
    let in_dutch_waters = || match scenario[to].is_sea {
        true => !(scenario[to].by_sea & dutch_ground(scenario)).is_empty(),
        false => dutch_ground(scenario).contains(to),
    };
    if french_stay(now.realm)
        && national(Power::France.into())
        && scenario[to].card != Some(landmarks.france)
    {
        Some(Barrier::FrenchStay)
    } else if sweden_is_bound(now) && swedish() && !is_open_to_sweden(now, to) {
        Some(Barrier::SwedenBound)
    } else if !now.in_force(corrections::LIMITS_BIND) {
        None
    } else if national(Owner::Minor(landmarks.united_provinces)) && !in_dutch_waters() {
        Some(Barrier::DutchStay)
    } else {
        any(&|fleet| {
            fleet
                .nation()
                .is_some_and(|nation| is_banned(now, nation, to))
        })
        .then_some(Barrier::Ban)
    }
}

/// Whether an army may be put in a province by a retreat, the honours of war or rule 4.7.
pub fn may_fall_back(now: Situation, army: &Army, to: Place) -> bool {
    !now.in_force(corrections::LIMITS_BIND) || on_land(now, army, to).is_none()
}

/// Whether an attack on `victim`, or on the garrison of `card`, would break the treaty of turn 1.
pub fn breaks_treaty(now: Situation, victim: Owner, card: Option<Card>) -> bool {
    let landmarks = now.scenario.landmarks;
    let is = |state| victim == Owner::Minor(state) || card == Some(state);
    now.realm.turn == 1 && (is(landmarks.denmark) || is(landmarks.united_provinces))
}

/// Why `power` may not attack `victim`'s units in a place, or the garrison of `card`.
pub fn restraint(
    now: Situation,
    power: Power,
    victim: Owner,
    place: Place,
    card: Option<Card>,
) -> Option<Barrier> {
    let poland = now.scenario.landmarks.poland;
    let polish = victim == Owner::Minor(poland) || card == Some(poland);
    if breaks_treaty(now, victim, card) {
        Some(Barrier::Treaty)
    } else if now.realm.has_truce() && now.scenario[place].in_empire {
        Some(Barrier::Truce)
    } else {
        (power == Power::Sweden && sweden_is_bound(now) && !polish).then_some(Barrier::SwedenBound)
    }
}

/// Why `power` may not attack the units that stand in the field there.
pub fn field_restraint(now: Situation, power: Power, place: Place) -> Option<Barrier> {
    let mut afield = now
        .realm
        .units_in(place)
        .filter(|unit| forts::bars(now, unit, power.into()));
    afield.find_map(|unit| restraint(now, power, unit.owner, place, card_defended(now, unit)))
}

/// The state that an attack on this unit is an attack on: the one whose province it helps to hold.
pub fn card_defended(now: Situation, unit: &Unit) -> Option<Card> {
    let card = now.scenario[unit.place].card;
    card.filter(|&card| {
        now.in_force(corrections::LIMITS_BIND)
            && (card == now.scenario.landmarks.poland
                || !forts::is_held_against(now, unit.place.into(), unit.owner))
    })
}

/// The limits that now close places or attacks to a power, each as a sentence and a space.
pub fn notice(now: Situation, power: Power) -> String {
    let banned =
        now.realm.has_ban() && matches!(power, Power::France | Power::Spain | Power::Sweden);
    let limits = [
        (
            now.realm.has_truce(),
            "The Diet’s truce forbids any attack in the Empire. ",
        ),
        (
            banned,
            "The Diet’s ban keeps its national units out of the Empire, but for its own provinces. ",
        ),
        (
            power == Power::Sweden && sweden_is_bound(now),
            "The Polish war keeps it to its own states, Poland and the Baltic. ",
        ),
        (
            power == Power::France && french_stay(now.realm),
            "On this turn its national units stay in France. ",
        ),
    ];
    limits
        .into_iter()
        .filter_map(|(binds, words)| binds.then_some(words))
        .collect()
}

fn french_stay(realm: &Realm) -> bool {
    realm.turn == 1 && !realm.campaign.france_was_invaded
}

/// The United Provinces, the Spanish Netherlands and their neighbours.
fn dutch_ground(scenario: &Scenario) -> Places {
    let landmarks = scenario.landmarks;
    let netherlands = scenario[landmarks.united_provinces].provinces
        | scenario[landmarks.spanish_netherlands].provinces;
    netherlands | scenario.around(netherlands)
}

fn is_open_to_sweden(now: Situation, place: Place) -> bool {
    let (info, landmarks) = (&now.scenario[place], now.scenario.landmarks);
    let its_own = || match now.in_force(corrections::FREED_BY_ENTRY) {
        true => {
            now.master(place) == Some(Power::Sweden)
                || (!info.hanse.is_empty()
                    && now.realm.cards[landmarks.hansa].holder() == Some(Power::Sweden))
        }
        false => !info.is_sea && territory::is_friendly(now, place, Power::Sweden.into()),
    };
    info.id == BALTIC || info.card == Some(landmarks.poland) || its_own()
}

/// 5.2
fn is_banned(now: Situation, nation: Owner, place: Place) -> bool {
    let Owner::Power(power @ (Power::France | Power::Spain | Power::Sweden)) = nation else {
        return false;
    };
    now.realm.has_ban() && now.scenario[place].in_empire && now.master(place) != Some(power)
}
