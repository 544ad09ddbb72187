//! The winners pay, and take their lots (rule 4.7).

use std::collections::BTreeSet;
use std::mem;

use super::{Bid, Lead, Lot, News};
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Card, Leader, Owner, Place, Power, Powers, Realm, Situation, Status, Troops, Whereabouts,
};

impl Referee<'_, '_> {
    pub(super) fn award_lots(&mut self) {
        let auction = &mut self.realm.auction;
        (auction.round, auction.passed) = (0, Powers::NONE);
        let leads = mem::take(&mut auction.leads);
        if leads.is_empty() {
            return;
        }
        self.announce(News::Closed);
        let before = self.realm.clone();
        leads.into_iter().for_each(|lead| self.award(lead));
        self.part_new_enemies(&before);
    }

    fn award(&mut self, lead: Lead) {
        let Lead { power, bid, .. } = lead;
        // Leaders are awarded first, and one may have been given this very card.
        if self.now().lot_bar(bid.lot).is_some() {
            return self.announce(News::Forestalled(lead));
        }
        self.charge(power, lead.cost);
        self.announce(News::Won {
            lead,
            from: self.now().lot_holder(bid.lot),
        });
        match bid.lot {
            Lot::Card(card) => self.award_cards(power, card),
            Lot::Leader(leader) => self.award_leader(power, leader, bid),
            Lot::Marauders(place) => {
                let band = self.realm.units.iter().enumerate();
                let band =
                    band.filter(|(_, unit)| unit.place == place && unit.owner == Owner::Marauders);
                let band: Vec<_> = band.map(|(index, _)| index).collect();
                self.enlist(power, &band, place);
            }
        }
    }

    fn award_cards(&mut self, power: Power, head: Card) {
        let won = self.now().sold_with(head) - self.realm.held_by(power);
        for card in won.iter() {
            self.set_card(card, Status::Influenced(power));
            // A side does not occupy its own provinces.
            for place in self.scenario[card].provinces.iter() {
                self.realm.taken[place] =
                    self.realm.taken[place].filter(|&taker| !self.realm.allied(taker, power));
            }
        }
        if !won.without(head).is_empty() {
            self.announce(News::Followed {
                cards: won.without(head),
                lot: Lot::Card(head),
            });
        }
    }

    /// A leader whom his employer keeps stays where he is.
    fn award_leader(&mut self, power: Power, leader: Leader, bid: Bid) {
        if self.now().employer(leader) != Some(power) {
            let army = self.now().mercenary_army(leader);
            let army: Vec<_> = army
                .into_iter()
                .filter(|&index| self.realm.units[index].mercenary)
                .collect();
            let troops = self.troops_at(&army);
            let place = self.enlist(
                power,
                &army,
                bid.at.unwrap_or(self.scenario.powers[power].capital),
            );
            self.realm.leaders[leader] = Whereabouts::Serving(power.into(), place);
            self.announce(News::Joined {
                leader,
                place,
                troops,
            });
            let cards = self.realm.ceded_to(leader);
            if !cards.is_empty() {
                self.announce(News::Followed {
                    cards,
                    lot: bid.lot,
                });
            }
        }
        if let Some(card) = bid.with {
            self.set_card(card, Status::Ceded(leader));
        }
    }

    /// Mercenaries enter a power's pay in `place`, or the nearest refuge if hostile units stand
    /// there. Says where they are.
    fn enlist(&mut self, power: Power, units: &[usize], place: Place) -> Place {
        let owner = power.into();
        for &index in units {
            self.realm.units[index].owner = owner;
        }
        let now = self.now();
        let unsafe_here = now
            .land_units_in(place)
            .any(|unit| now.hostile(unit.owner, owner));
        let to = unsafe_here.then(|| now.refuge(owner, place)).flatten();
        if to.is_some() {
            self.announce(Common::Displaced {
                owner,
                troops: self.troops_at(units),
                from: place,
                to,
            });
        }
        for &index in units {
            self.realm.units[index].place = to.unwrap_or(place);
        }
        to.unwrap_or(place)
    }

    fn troops_at(&self, units: &[usize]) -> Troops {
        units
            .iter()
            .map(|&index| &self.realm.units[index])
            .collect()
    }

    /// Where a minor state's army has changed sides among its old friends, it stays if it is at
    /// home and they leave; anywhere else it leaves. Old enemies, as at a siege, stay as they are.
    fn part_new_enemies(&mut self, before: &Realm) {
        let before = Situation::new(self.scenario, before);
        let stacks = |realm: &Realm| -> BTreeSet<(Place, Owner)> {
            let land = realm.units.iter().filter(|unit| unit.arm.is_land());
            land.map(|unit| (unit.place, unit.owner)).collect()
        };
        let turned =
            |&(_, owner): &(Place, Owner)| before.patron(owner) != self.now().patron(owner);
        let turncoats: Vec<_> = stacks(self.realm).into_iter().filter(turned).collect();
        for (place, state) in turncoats {
            let (now, present) = (self.now(), stacks(self.realm));
            let betrayed = present.iter().filter(|&&(at, other)| {
                at == place && now.hostile(state, other) && !before.hostile(state, other)
            });
            let betrayed: Vec<Owner> = betrayed.map(|&(_, other)| other).collect();
            if betrayed.is_empty() || !present.contains(&(place, state)) {
                continue;
            }
            if self.scenario[place]
                .card
                .is_some_and(|card| now.is_homeland(card, state))
            {
                betrayed
                    .into_iter()
                    .for_each(|other| self.displace(other, place));
            } else {
                self.displace(state, place);
            }
        }
    }
}
