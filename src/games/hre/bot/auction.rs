//! Section 4: it bids the least that leads, for the best bargains first.

use super::Bot;
use crate::engine::Chance;
use crate::games::hre::bidding::{Bid, Lot};
use crate::games::hre::standing::BidSheet;
use crate::games::hre::{Card, Leader, Owner, Place, Realm, Secrets, Status};

/// The most crowns that it pays for a point.
const CROWNS_A_POINT: f64 = 5.0;
/// In points: an elector's vote, and a strength point that needs no pay.
const VOTE: f64 = 1.0;
const SOLDIER: f64 = 0.4;
/// Its judgement of a bargain varies by up to this percentage, so that rivals cannot count on it.
const WHIM: u32 = 40;

impl Bot<'_> {
    pub(super) fn bids(&self, secrets: &Secrets, chance: &mut Chance) -> Vec<String> {
        let (now, me) = (self.now, self.me);
        let (mut sheet, mut scratch) = (BidSheet::new(now, me, secrets), now.realm.clone());
        let mut bargains = Vec::new();
        for lot in now.lots() {
            let unchallenged = now.auction.is_opening()
                && now.lot_holder(lot).is_some_and(|it| self.is_fellow(it));
            let Some(crowns) = sheet
                .raise(lot)
                .filter(|&crowns| !unchallenged && crowns <= sheet.free())
            else {
                continue;
            };
            let cost = crowns * now.surcharge(me, lot);
            let value = self.worth(&mut scratch, lot) * CROWNS_A_POINT / f64::from(cost);
            let at = matches!(lot, Lot::Leader(_))
                .then(|| self.main_army().map(|(place, _)| place))
                .flatten();
            if value >= 1.0 {
                let whim = f64::from(100 + chance.below(WHIM));
                bargains.push((
                    value * whim,
                    cost,
                    Bid {
                        at,
                        ..Bid::new(lot, crowns)
                    },
                ));
            }
        }
        bargains.sort_by(|one, other| other.0.total_cmp(&one.0));
        let keep = self.reserve();
        for (_, cost, bid) in bargains {
            if sheet.free() >= keep + cost {
                sheet.add(bid);
            }
        }
        sheet.orders
    }

    /// Next turn's shortfall in pay, and in the first round a third for defending and raising.
    fn reserve(&self) -> u32 {
        let (now, me) = (self.now, self.me);
        let last = now.turn >= now.scenario.calendar.turns;
        let pay = if last {
            0
        } else {
            now.upkeep(me).saturating_sub(now.income(me))
        };
        let opening = now.auction.is_opening() && now.scenario.options.bidding_rounds > 1;
        pay + if opening { now.crowns[me] / 3 } else { 0 }
    }

    /// In points.
    fn worth(&self, scratch: &mut Realm, lot: Lot) -> f64 {
        let now = self.now;
        match lot {
            Lot::Card(card) => self.card_worth(scratch, card),
            Lot::Leader(leader) => self.leader_worth(leader),
            Lot::Marauders(place)
                if now.master(place) == Some(self.me) || self.can_pay_more(now) =>
            {
                SOLDIER * f64::from(now.lot_value(lot))
            }
            Lot::Marauders(_) => 0.0,
        }
    }

    /// Against its going to whoever leads the bidding.
    fn card_worth(&self, scratch: &mut Realm, head: Card) -> f64 {
        let (now, cards) = (self.now, self.now.sold_with(head));
        let rival = now.auction.lead(Lot::Card(head)).map(|lead| lead.power);
        let otherwise = rival.map_or(0.0, |rival| self.if_controlled(scratch, cards, rival));
        let army = now
            .units
            .iter()
            .filter(|unit| unit.arm.is_land() && unit.owner == Owner::Minor(head));
        let vote = if now.scenario[head].elector {
            VOTE
        } else {
            0.0
        };
        // A looted card pays nothing for a while.
        let exposed = now.cards[head] != Status::Independent
            && now.scenario[head]
                .provinces
                .iter()
                .any(|place| now.is_looted(place));
        let worth = self.if_controlled(scratch, cards, self.me) - otherwise
            + vote
            + SOLDIER * army.count() as f64;
        if exposed { worth / 2.0 } else { worth }
    }

    /// One mercenary leader is enough, for the pay that he saves.
    fn leader_worth(&self, leader: Leader) -> f64 {
        let (now, notables) = (self.now, self.now.scenario.notables);
        if now.employer(leader) == Some(self.me) {
            return SOLDIER * 2.0 * now.mercenary_army(leader).len() as f64;
        }
        let Some((_, units)) = self
            .main_army()
            .filter(|_| now.mercenary_leaders(self.me).is_empty())
        else {
            return 0.0;
        };
        let saved = if leader == notables.wallenstein {
            1.0
        } else {
            0.5
        };
        let wants_land = [
            notables.wallenstein,
            notables.mansfeld,
            notables.saxe_weimar,
        ]
        .contains(&leader);
        SOLDIER * (saved * units as f64 + f64::from(now.scenario[leader].rating))
            - f64::from(wants_land)
    }

    /// Its largest stack that a new leader could join.
    fn main_army(&self) -> Option<(Place, usize)> {
        let units = |place| {
            self.now
                .land_units_in(place)
                .filter(|unit| unit.owner == self.me.into())
                .count()
        };
        self.now
            .leader_posts(self.me)
            .iter()
            .map(|place| (place, units(place)))
            .max_by_key(|&(_, units)| units)
    }
}
