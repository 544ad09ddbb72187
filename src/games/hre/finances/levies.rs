//! Section 8: the units that come free, after the turn's purchases.

use std::cmp::Reverse;

use super::{News, market};
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Arm, Card, Owner, Party, Place, Scenario, Situation, Status, Whereabouts, corrections, forces,
};

/// How many of a minor state's lost units would return free this turn.
pub fn free_returns(now: Situation, card: Card) -> usize {
    let (landmarks, home) = (now.scenario.landmarks, now.scenario[card].provinces);
    if matches!(
        now.realm.cards[card],
        Status::Conquered(_) | Status::Removed
    ) {
        0
    } else if card == landmarks.united_provinces {
        let untaken = home.filter(|place| now.realm.taken[place].is_none());
        untaken
            .len()
            .min(now.scenario.finances.dutch_returns as usize)
    } else if card == landmarks.poland {
        (home - now.occupied_against(Owner::Minor(card))).len()
    } else if [
        landmarks.brandenburg,
        landmarks.saxony_electorate,
        landmarks.swiss,
    ]
    .contains(&card)
    {
        usize::MAX
    } else {
        0
    }
}

/// The dearest lost unit that has somewhere to stand, and where.
fn next_return(now: Situation, card: Card) -> Option<(Arm, Place)> {
    let state = Owner::Minor(card);
    let lost = Arm::ALL
        .into_iter()
        .filter(|&arm| now.spare(state, arm) > 0);
    let placed = lost.filter_map(|arm| Some((arm, muster_place(now, card, arm)?)));
    placed.min_by_key(|&(arm, _)| Reverse(now.scenario.arms[arm].cost))
}

fn muster_place(now: Situation, card: Card, arm: Arm) -> Option<Place> {
    let places = market::buying_places(now, Owner::Minor(card), arm).iter();
    places.min_by_key(|&place| Some(place) != rallying_point(now.scenario, card))
}

/// The leader comes first, since the units cannot move without him. Says whether one came.
fn return_leader(referee: &mut Referee, card: Card) -> bool {
    let (now, state) = (referee.now(), Owner::Minor(card));
    let own = now
        .scenario
        .leaders
        .select(|leader| leader.nation == Some(state));
    let next = own.iter().find_map(|leader| now.next_in_line(leader));
    let due = next.filter(|_| now.in_force(corrections::MINOR_STATES));
    let Some((leader, place)) = due.zip(muster_place(now, card, Arm::Infantry)) else {
        return false;
    };
    referee.realm.leaders[leader] = Whereabouts::Serving(state, place);
    referee.announce(News::LeaderReturned {
        card,
        leader,
        place,
    });
    true
}

/// Where a minor state's units return: the province of its own in which they began the game.
pub(super) fn rallying_point(scenario: &Scenario, card: Card) -> Option<Place> {
    let home = scenario[card].provinces;
    let opening = scenario.opening.units.iter();
    let began = opening
        .filter(|unit| unit.owner == Owner::Minor(card))
        .map(|unit| unit.place);
    began.chain(home.iter()).find(|&place| home.contains(place))
}

pub(super) fn raise_levies(referee: &mut Referee) {
    for card in referee
        .scenario
        .cards
        .select(|card| card.army.is_some())
        .iter()
    {
        let mut returns = free_returns(referee.now(), card);
        if returns > 0 && return_leader(referee, card) {
            returns -= 1;
        }
        for _ in 0..returns {
            let Some((arm, place)) = next_return(referee.now(), card) else {
                break;
            };
            return_unit(referee, card, arm, place);
        }
    }
    send_transylvanian_cavalry(referee);
}

pub(super) fn return_unit(referee: &mut Referee, card: Card, arm: Arm, place: Place) {
    forces::raise(referee, Owner::Minor(card), arm, false, place);
    referee.announce(News::Returned { card, arm, place });
}

fn send_transylvanian_cavalry(referee: &mut Referee) {
    let (now, card, arm) = (
        referee.now(),
        referee.scenario.landmarks.transylvania,
        Arm::LightCavalry,
    );
    let Some(power) = now.realm.cards[card]
        .holder()
        .filter(|&power| now.belongs(power, Party::Rebels))
    else {
        return;
    };
    let in_play = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.mercenary && unit.arm == arm)
        .count();
    let available =
        in_play < referee.scenario.finances.transylvanian_cavalry as usize && now.pool(arm) > 0;
    let clear = referee.scenario[card].provinces - now.occupied_against(power.into());
    if let Some(place) = clear.iter().next().filter(|_| available) {
        forces::raise(referee, power.into(), arm, true, place);
        referee.announce(News::Horsemen { power, place });
    }
}
