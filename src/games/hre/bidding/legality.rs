//! Whether a line may be added to a power's sealed order.

use super::error::Threshold;
use super::{Bid, BidError, Bids, Dismissal, Lot};
use crate::games::hre::error::ensure;
use crate::games::hre::{Arm, Cards, Place, Places, Power, Realm, Situation};

impl Situation<'_> {
    /// 4.6: the crowns in a power's locked and new bids, those for `except` aside. Where it
    /// raises its own bid, only the dearer of the two counts.
    pub fn crowns_committed(self, power: Power, sealed: &Bids, except: Option<Lot>) -> u32 {
        let locked = self
            .auction
            .leads_of(power)
            .filter(|lead| Some(lead.bid.lot) != except);
        let new = sealed
            .bids
            .iter()
            .filter(|bid| Some(bid.lot) != except)
            .map(|bid| {
                let own = locked.clone().find(|lead| lead.bid.lot == bid.lot);
                let cost = bid.crowns * self.surcharge(power, bid.lot);
                cost.saturating_sub(own.map_or(0, |lead| lead.cost))
            });
        new.sum::<u32>() + locked.map(|lead| lead.cost).sum::<u32>()
    }

    /// The most that a power can bid for a lot, beside its other bids.
    pub fn most_to_bid(self, power: Power, sealed: &Bids, lot: Lot) -> u32 {
        let left =
            self.crowns[power].saturating_sub(self.crowns_committed(power, sealed, Some(lot)));
        left / self.surcharge(power, lot)
    }

    /// 3.4 and 4.3: the cards that a power can add to a bid for a leader.
    pub fn cards_to_pledge(self, power: Power, sealed: &Bids, lot: Lot) -> Cards {
        let bids = self
            .auction
            .leads_of(power)
            .map(|lead| &lead.bid)
            .chain(&sealed.bids);
        let pledged: Cards = bids
            .filter(|bid| bid.lot != lot)
            .filter_map(|bid| bid.with)
            .collect();
        self.cedable(power) - pledged
    }

    /// 4.3: where a power can have a new leader stand.
    pub fn leader_posts(self, power: Power) -> Places {
        self.controlled_provinces(power)
            .filter(|place| self.scenario.admits(place, power.into()))
    }

    /// Whether a power that has written nothing yet has any legal bid in this round.
    pub(super) fn could_bid(self, power: Power) -> bool {
        let blank = Bids::default();
        self.lots().into_iter().any(|lot| {
            let land =
                matches!(lot, Lot::Leader(_)).then(|| self.cards_to_pledge(power, &blank, lot));
            let best =
                land.and_then(|cards| cards.iter().max_by_key(|&card| self.scenario[card].value));
            !self.bears_grudge(lot, power)
                && self.crowns_to_lead_with(power, lot, best)
                    <= self.most_to_bid(power, &blank, lot)
        })
    }

    /// A bid takes the place of any earlier one for its lot.
    pub fn check_bid(self, power: Power, sealed: &Bids, bid: Bid) -> Result<(), BidError> {
        self.check_lot(power, bid.lot)?;
        check_terms(self, power, sealed, bid)?;
        self.check_amount(power, bid)?;
        check_means(self, power, sealed, bid)
    }

    pub(super) fn check_lot(self, power: Power, lot: Lot) -> Result<(), BidError> {
        if let Some(bar) = self.lot_bar(lot) {
            Err(BidError::Barred(lot, bar))
        } else if self.bears_grudge(lot, power) {
            Err(BidError::Grudge(lot, power))
        } else if !self.auction.is_opening() && self.auction.lead(lot).is_none() {
            Err(BidError::NotOpened(lot))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_amount(self, power: Power, bid: Bid) -> Result<(), BidError> {
        let least = self.crowns_to_lead_with(power, bid.lot, bid.with);
        if bid.crowns >= least {
            return Ok(());
        }
        let threshold = match self.auction.lead(bid.lot) {
            Some(lead) => Threshold::Lead(lead.effective),
            None if self.lot_holder(bid.lot) == Some(power) => Threshold::Anything,
            None => Threshold::Price(self.price(bid.lot)),
        };
        Err(BidError::TooLow {
            lot: bid.lot,
            multiplier: self.multiplier(power, bid.lot),
            effective: self.appraise(power, bid).effective,
            threshold,
            least,
        })
    }

    pub(super) fn check_dismissal(
        self,
        power: Power,
        sealed: &Bids,
        line: Dismissal,
    ) -> Result<(), BidError> {
        match line {
            _ if !self.auction.is_opening() => Err(BidError::LateDismissal),
            Dismissal::Units { count: 0, .. } => Err(BidError::NoUnits),
            Dismissal::Units { count, arm, place } => {
                let left = self.dischargeable(power, sealed, arm, place);
                ensure(
                    count <= left,
                    BidError::TooFewUnits {
                        power,
                        left,
                        arm,
                        place,
                    },
                )
            }
            Dismissal::Discharge(leader) | Dismissal::Assassinate(leader) => {
                let in_pay = self.mercenary_leaders(power).contains(leader);
                ensure(in_pay, BidError::NotInPay(leader, power))
            }
        }
    }
}

fn check_terms(now: Situation, power: Power, sealed: &Bids, bid: Bid) -> Result<(), BidError> {
    if let Some(place) = bid.at
        && !now.leader_posts(power).contains(place)
    {
        return Err(BidError::CannotJoin(power, place));
    }
    if let Some(card) = bid.with
        && !now.cards_to_pledge(power, sealed, bid.lot).contains(card)
    {
        return Err(BidError::CannotOffer(power, card));
    }
    Ok(())
}

fn check_means(now: Situation, power: Power, sealed: &Bids, bid: Bid) -> Result<(), BidError> {
    if bid.crowns <= now.most_to_bid(power, sealed, bid.lot) {
        return Ok(());
    }
    Err(BidError::TooDear {
        power,
        cost: now.appraise(power, bid).cost,
        surcharged: now.surcharge(power, bid.lot) > 1,
        held: now.crowns[power],
        committed: now.crowns_committed(power, sealed, Some(bid.lot)),
    })
}

impl Realm {
    /// 4.2
    pub fn bears_grudge(&self, lot: Lot, power: Power) -> bool {
        matches!(lot, Lot::Leader(leader) if self.auction.grudges.contains(&(leader, power)))
    }

    /// 4.2: the mercenaries of one type in a province that a power's order has not yet discharged.
    pub fn dischargeable(&self, power: Power, sealed: &Bids, of: Arm, from: Place) -> u32 {
        let hired = self
            .units_in(from)
            .filter(|unit| unit.mercenary && unit.owner == power.into() && unit.arm == of);
        let going = sealed.dismissals.iter().map(|line| match *line {
            Dismissal::Units { count, arm, place } if (arm, place) == (of, from) => count,
            _ => 0,
        });
        (hired.count() as u32).saturating_sub(going.sum())
    }
}
