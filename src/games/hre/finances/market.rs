//! What a power may upgrade, convert, buy and hire, where, and for how much (rules 3.5 and 3.6).

use crate::games::hre::{
    Arm, Card, Cards, Leader, Leaders, Owner, Party, Place, Places, Power, Scenario, Situation,
    Status, Unit, corrections,
};

/// 3.5: a card's next step with `power`, and its cost.
pub fn upgrade(now: Situation, power: Power, card: Card) -> Option<(Status, u32)> {
    let figures = now.scenario.finances;
    // Section 8
    let barred = card == now.scenario.landmarks.halberstadt && now.belongs(power, Party::Catholics);
    match now.realm.cards[card] {
        _ if is_neutral(now, card) => None,
        Status::Conquered(by) if by == power => {
            Some((Status::Influenced(power), figures.to_influence))
        }
        Status::Influenced(by) if by == power && !barred => {
            Some((Status::Controlled(power), figures.to_control))
        }
        _ => None,
    }
}

/// Section 8: Denmark and the United Provinces stay as they are until they enter the war.
pub(super) fn is_neutral(now: Situation, card: Card) -> bool {
    let landmarks = now.scenario.landmarks;
    [landmarks.denmark, landmarks.united_provinces].contains(&card)
        && now.realm.turn <= now.scenario.bidding.neutral_until_turn
        && now.in_force(corrections::MINOR_STATES)
}

/// 4.4: a mixed card matches either faith, and the imperial crown any.
pub fn is_of_another_faith(now: Situation, card: Card, power: Power) -> bool {
    let faiths = now.faiths(card);
    !faiths.is_empty() && !faiths.contains(&now.scenario.powers[power].faith)
}

/// Event 45.
pub fn convertible(now: Situation, power: Power) -> Cards {
    let controlled = now
        .realm
        .cards
        .select(|status| status.controller() == Some(power));
    controlled.filter(|card| {
        now.realm.events.conversion == Some(power) && is_of_another_faith(now, card, power)
    })
}

/// The national counters that a power may buy: its own, and its controlled minors'.
pub fn catalogue(now: Situation, power: Power) -> impl Iterator<Item = (Owner, Arm)> {
    let mix = now.scenario.mix.iter();
    mix.filter(move |&&(owner, _, count)| count > 0 && now.commander(owner) == Some(power))
        .map(|&(owner, arm, _)| (owner, arm))
}

/// Where an owner's national units of this type are raised, hostile units aside.
fn depots(now: Situation, owner: Owner, arm: Arm) -> Places {
    let scenario = now.scenario;
    let home = match owner {
        Owner::Power(power) => now.controlled_provinces(power).filter(|place| {
            scenario[place]
                .card
                .is_some_and(|card| scenario[card].home_of() == Some(power))
        }),
        Owner::Minor(card) => scenario.lands(card).filter(|place| {
            now.realm.taken[place].is_none_or(|taker| !now.hostile(owner, taker.into()))
        }),
        Owner::Marauders => Places::NONE,
    };
    home.filter(|place| arm.is_land() || !scenario[place].by_sea.is_empty())
}

/// Where they can be raised now.
pub fn buying_places(now: Situation, owner: Owner, arm: Arm) -> Places {
    depots(now, owner, arm) - now.occupied_against(owner)
}

/// Where a power's mercenaries are hired, hostile units aside.
pub(super) fn camps(now: Situation, power: Power) -> Places {
    let wallenstein = now.realm.leaders[now.scenario.notables.wallenstein];
    let his = wallenstein
        .place()
        .filter(|_| wallenstein.owner() == Some(power.into()));
    (now.controlled_provinces(power) | his.into_iter().collect())
        .filter(|place| now.scenario.admits(place, power.into()))
}

/// Where they can be hired now.
pub fn hiring_places(now: Situation, power: Power) -> Places {
    camps(now, power) - now.occupied_against(power.into())
}

/// Whom a leader would serve if `power` bought him. A mercenary is for sale only to the
/// employer of the one whom he succeeds (event 44).
pub(super) fn would_serve(now: Situation, power: Power, leader: Leader) -> Option<Owner> {
    let info = &now.scenario[leader];
    let succeeds = |(bereft, dead)| bereft == power && info.counter.contains(dead);
    match info.nation {
        Some(nation) => Some(nation).filter(|&nation| now.commander(nation) == Some(power)),
        None => now
            .realm
            .events
            .death
            .is_some_and(succeeds)
            .then_some(power.into()),
    }
}

/// 1.9
pub fn leaders_for_sale(now: Situation, power: Power) -> Leaders {
    now.realm.leaders.keys().filter(|leader| {
        would_serve(now, power, leader).is_some() && now.next_in_line(leader) == Some(leader)
    })
}

/// Where a leader who is bought can take up his post.
pub fn posts(now: Situation, power: Power, leader: Leader) -> Places {
    match would_serve(now, power, leader) {
        Some(minor @ Owner::Minor(_)) => buying_places(now, minor, Arm::Infantry),
        Some(owner) => (now.controlled_provinces(power) - now.occupied_against(owner))
            .filter(|place| now.scenario.admits(place, owner)),
        None => Places::NONE,
    }
}

pub fn can_rebuild(now: Situation, power: Power, unit: &Unit) -> bool {
    now.commander(unit.owner) == Some(power)
        && now.scenario.is_wounded(unit)
        && !now.scenario[unit.place].is_sea
}

/// Whose units `buy` raises there. If two states could be meant, it is one with a counter left.
pub(super) fn recruiter(now: Situation, power: Power, arm: Arm, place: Place) -> Option<Owner> {
    let fits =
        |&(owner, other): &(Owner, Arm)| other == arm && depots(now, owner, arm).contains(place);
    let owners = catalogue(now, power).filter(fits).map(|(owner, _)| owner);
    owners.min_by_key(|&owner| std::cmp::Reverse(now.spare(owner, arm)))
}

pub fn conversion_cost(scenario: &Scenario, card: Card) -> u32 {
    scenario.lands(card).len() as u32 * scenario.events.conversion_crowns
}
