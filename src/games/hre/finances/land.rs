//! Land for mercenary leaders (rule 3.4).

use serde::{Deserialize, Serialize};

use super::News;
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Card, Cards, Leader, Leaders, Owner, Power, Realm, Scenario, Situation, Status, Whereabouts,
};

/// How a leader stood when his demand was last met. A card that he has gained since came with a bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Grant {
    leader: Leader,
    employer: Power,
    turn: u32,
    cards: Cards,
}

impl Realm {
    pub fn ceded_to(&self, leader: Leader) -> Cards {
        self.cards.select(|status| *status == Status::Ceded(leader))
    }

    pub(super) fn record_grant(&mut self, leader: Leader, employer: Power) {
        let grant = Grant {
            leader,
            employer,
            turn: self.turn,
            cards: self.ceded_to(leader),
        };
        self.books.grants.retain(|other| other.leader != leader);
        self.books.grants.push(grant);
    }
}

impl Situation<'_> {
    /// The leaders who will quit unless `power` cedes each a card.
    pub fn owed_land(self, power: Power) -> Leaders {
        self.mercenary_leaders(power)
            .filter(|leader| demands_land(self, leader, power))
    }

    /// Any held card but a reserve card or the imperial crown.
    pub fn cedable(self, power: Power) -> Cards {
        let cards = self.held_by(power).without(self.scenario.landmarks.hre);
        cards.filter(|card| !self.scenario[card].is_reserve())
    }
}

fn demands_land(now: Situation, leader: Leader, power: Power) -> bool {
    let notables = now.scenario.notables;
    let grant = now.books.grants.iter().find(|grant| grant.leader == leader);
    let ours = grant.filter(|grant| grant.employer == power);
    if leader == notables.wallenstein {
        return ours.is_none_or(|grant| grant.turn != now.turn);
    }
    let came_with_bid = now.ceded_to(leader) - grant.map_or(Cards::NONE, |grant| grant.cards);
    let demanding =
        leader == notables.saxe_weimar || (leader == notables.mansfeld && power != Power::Palatine);
    demanding && ours.is_none() && came_with_bid.is_empty()
}

impl Scenario {
    /// Section 10: by printed value, and then by id.
    pub fn cheapest(&self, cards: Cards) -> Option<Card> {
        cards.iter().min_by_key(|&card| self[card].value)
    }
}

impl Referee<'_, '_> {
    /// A mercenary leader leaves his employer. The mercenaries of his army become marauders, and
    /// his cards independent.
    pub fn quit(&mut self, leader: Leader) {
        let Whereabouts::Serving(employer, place) = self.realm.leaders[leader] else {
            return;
        };
        let mut army = self.now().mercenary_army(leader);
        army.retain(|&index| self.realm.units[index].mercenary);
        let troops = army.iter().map(|&index| &self.realm.units[index]).collect();
        for index in army {
            self.realm.units[index].owner = Owner::Marauders;
        }
        let cards = self.realm.ceded_to(leader);
        self.remove_leader(leader, Whereabouts::Waiting);
        self.realm
            .books
            .grants
            .retain(|grant| grant.leader != leader);
        self.announce(News::Quit {
            leader,
            employer,
            place,
            troops,
            cards,
        });
    }

    /// Those who are still owed a card quit, and the books are brought up to date for the rest.
    pub(super) fn close_grants(&mut self) {
        for power in Power::ALL {
            for leader in self.now().owed_land(power).iter() {
                self.announce(News::Landless { leader, power });
                self.quit(leader);
            }
        }
        self.realm.books.grants.clear();
        for power in Power::ALL {
            for leader in self.now().mercenary_leaders(power).iter() {
                self.realm.record_grant(leader, power);
            }
        }
    }
}
