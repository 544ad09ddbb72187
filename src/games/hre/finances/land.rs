//! Land for mercenary leaders (rule 3.4).

use serde::{Deserialize, Serialize};

use super::{News, upkeep};
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Cards, Leader, Leaders, Owner, Power, Realm, Situation, Whereabouts, corrections, forces,
};

/// How a leader stood when his demand was last met. A card that he has gained since came with a bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Grant {
    leader: Leader,
    employer: Power,
    turn: u32,
    cards: Cards,
}

pub(super) fn record_grant(realm: &mut Realm, leader: Leader, employer: Power) {
    let grant = Grant {
        leader,
        employer,
        turn: realm.turn,
        cards: realm.ceded_to(leader),
    };
    realm.records.grants.retain(|other| other.leader != leader);
    realm.records.grants.push(grant);
}

/// A leader has entered a power's pay by a bid. What that power gave him before counts for nothing.
pub fn note_hiring(referee: &mut Referee, leader: Leader, employer: Power) {
    if referee.cx.in_force(corrections::MANSFELD) {
        let records = &mut referee.realm.records;
        records.mansfeld_hired |= leader == referee.scenario.notables.mansfeld;
        records
            .grants
            .retain(|grant| (grant.leader, grant.employer) != (leader, employer));
    }
}

/// The leaders who will quit unless `power` cedes each a card.
pub fn owed_land(now: Situation, power: Power) -> Leaders {
    upkeep::mercenary_leaders(now, power).filter(|leader| demands_land(now, leader, power))
}

/// Any held card but a reserve card or the imperial crown.
pub fn cedable(now: Situation, power: Power) -> Cards {
    let cards = now.realm.held_by(power).without(now.scenario.landmarks.hre);
    cards.filter(|card| !now.scenario[card].is_reserve())
}

fn demands_land(now: Situation, leader: Leader, power: Power) -> bool {
    let notables = now.scenario.notables;
    let grant = now
        .realm
        .records
        .grants
        .iter()
        .find(|grant| grant.leader == leader);
    let ours = grant.filter(|grant| grant.employer == power);
    if leader == notables.wallenstein {
        return ours.is_none_or(|grant| grant.turn != now.realm.turn);
    }
    let came_with_bid = now.realm.ceded_to(leader) - grant.map_or(Cards::NONE, |grant| grant.cards);
    let demanding = leader == notables.saxe_weimar
        || (leader == notables.mansfeld
            && (power != Power::Palatine || now.realm.records.mansfeld_hired));
    demanding && ours.is_none() && came_with_bid.is_empty()
}

/// A mercenary leader leaves his employer. The mercenaries of his army become marauders, and
/// his cards independent.
pub fn quit(referee: &mut Referee, leader: Leader) {
    let Whereabouts::Serving(employer, place) = referee.realm.leaders[leader] else {
        return;
    };
    let mut army = upkeep::mercenary_army(referee.now(), leader);
    army.retain(|&index| referee.realm.units[index].mercenary);
    let troops = army
        .iter()
        .map(|&index| &referee.realm.units[index])
        .collect();
    for index in army {
        referee.realm.units[index].owner = Owner::Marauders;
    }
    let cards = referee.realm.ceded_to(leader);
    forces::remove_leader(referee, leader, Whereabouts::Waiting);
    referee
        .realm
        .records
        .grants
        .retain(|grant| grant.leader != leader);
    referee.announce(News::Quit {
        leader,
        employer,
        place,
        troops,
        cards,
    });
}

/// Those who are still owed a card quit, and the books are brought up to date for the rest.
pub(super) fn close_grants(referee: &mut Referee) {
    for power in Power::ALL {
        for leader in owed_land(referee.now(), power).iter() {
            referee.announce(News::Landless { leader, power });
            quit(referee, leader);
        }
    }
    referee.realm.records.grants.clear();
    for power in Power::ALL {
        for leader in upkeep::mercenary_leaders(referee.now(), power).iter() {
            record_grant(referee.realm, leader, power);
        }
    }
}
