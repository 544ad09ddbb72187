//! Events 21 to 36: famine and plague.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Event, News, losses};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Owner, Place, Situation, Status, corrections, war};

/// The strength that `owner` would lose in a province to a famine.
fn famine_toll(now: Situation, place: Place, owner: Owner) -> u32 {
    let (scenario, info) = (now.scenario, &now.scenario[place]);
    let mouths: u32 = now
        .realm
        .land_units_in(place)
        .map(|unit| unit.strength)
        .sum();
    if mouths < scenario.events.famine_from {
        return 0;
    }
    let barren = |card| {
        card == scenario.landmarks.poland || matches!(now.realm.cards[card], Status::Conquered(_))
    };
    let taken = now.realm.taken[place].is_some() && now.in_force(corrections::EVENTS_BY_PROVINCE);
    let worse = is_stricken(now, place) || taken || info.card.is_some_and(barren);
    let provides = |leader| {
        let at = &now.realm.leaders[leader];
        at.place() == Some(place) && at.owner().is_some_and(|his| !now.hostile(his, owner))
    };
    let eased = info.river
        || provides(scenario.notables.gustavus)
        || provides(scenario.notables.wallenstein)
        || war::has_open_port(now, place, owner);
    (scenario.events.famine_loss + u32::from(worse)).saturating_sub(eased.into())
}

/// A province loses once. Each point falls on whoever is then the strongest there, unless its own
/// toll is less than that.
fn share_out(now: Situation, tolls: &mut [(Place, Owner, u32)]) {
    let mut lost = vec![0; tolls.len()];
    for point in 1..=tolls.iter().map(|(.., toll)| *toll).max().unwrap_or(0) {
        let left = |index: usize| {
            let (place, owner, _) = tolls[index];
            let units = now
                .realm
                .land_units_in(place)
                .filter(|unit| unit.owner == owner);
            units
                .map(|unit| unit.strength)
                .sum::<u32>()
                .saturating_sub(lost[index])
        };
        if let Some(strongest) = (0..tolls.len())
            .min_by_key(|&index| (Reverse(left(index)), now.scenario.owner_id(tolls[index].1)))
        {
            lost[strongest] += u32::from(point <= tolls[strongest].2);
        }
    }
    for ((.., toll), lost) in tolls.iter_mut().zip(lost) {
        *toll = lost;
    }
}

fn is_stricken(now: Situation, place: Place) -> bool {
    now.realm.is_looted(place) || war::is_besieged(now, place)
}

/// Every toll is worked out before any falls.
pub(super) fn starve(referee: &mut Referee, event: Event) {
    let now = referee.now();
    let everywhere =
        event == Event::Famine || now.realm.turn >= referee.scenario.events.plague_everywhere_from;
    let exposed = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm.is_land() && (everywhere || is_stricken(now, unit.place)));
    let stacks: BTreeSet<_> = exposed.map(|unit| (unit.place, unit.owner)).collect();
    let mut tolls: Vec<_> = stacks
        .into_iter()
        .map(|(place, owner)| (place, owner, famine_toll(now, place, owner)))
        .collect();
    if now.in_force(corrections::EVENTS_BY_PROVINCE) {
        tolls
            .chunk_by_mut(|one, other| one.0 == other.0)
            .for_each(|province| share_out(now, province));
    }
    let mut harmed = false;
    for (place, owner, toll) in tolls {
        harmed |= losses::lose_in(referee, owner, place, toll, |unit| unit.arm.is_land());
    }
    if !harmed {
        referee.announce(News::Harmless);
    }
}
