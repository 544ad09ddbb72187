//! Sealed orders, and the rounds in which they are opened (rules 4.1 and 4.6).

use std::cmp::Reverse;
use std::mem;

use super::{BidError, Bids, Lead, Lot, News, Order, RULE};
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::sequence::{Chapter, go_on_after};
use crate::games::hre::{Power, Powers, Step};

impl Referee<'_, '_> {
    pub fn begin_bidding(&mut self) {
        self.announce(Common::Heading("Bidding"));
        self.realm.auction.round = 1;
        self.ask(Step::Bidding, Power::EVERY);
    }

    pub fn bidding_order(&mut self, sender: Sender, order: Order) -> Result<(), OrderError> {
        let (power, asked) = (sender.power, sender.all & self.realm.asked);
        self.check_asked(power, RULE)?;
        match order {
            Order::Bid(bid) => {
                self.now()
                    .check_bid(power, &self.secrets[power].bids, bid)?;
                let bids = &mut self.secrets[power].bids.bids;
                bids.retain(|other| other.lot != bid.lot);
                bids.push(bid);
            }
            Order::Dismiss(line) => {
                self.now()
                    .check_dismissal(power, &self.secrets[power].bids, line)?;
                let lines = &mut self.secrets[power].bids.dismissals;
                lines.retain(|other| other.leader().is_none() || other.leader() != line.leader());
                lines.push(line);
            }
            Order::Cancel(Some(lot)) => cancel_lot(self, asked, lot)?,
            Order::Cancel(None) => asked.iter().for_each(|power| {
                let sealed = &mut self.secrets[power].bids;
                sealed.bids.clear();
                sealed.dismissals.clear();
            }),
            Order::Done { all } => {
                sender
                    .all
                    .iter()
                    .for_each(|power| self.secrets[power].bids.passes = all);
                self.realm.answered = self.realm.answered | asked;
                if self.realm.awaiting().is_empty() {
                    open_bids(self);
                }
            }
        }
        Ok(())
    }

    /// 4.1, by the treasuries now. In the bidding they are as it began, for nothing is paid until the awards.
    pub fn precedence(&self) -> [Power; 6] {
        let emperor = self.now().emperor();
        let favoured = emperor.map_or(&[][..], |emperor| &self.secrets[emperor].habits.favour);
        let mut powers = Power::BY_ID;
        powers.sort_by_key(|&power| {
            let favour = favoured.iter().position(|&other| other == power);
            (
                Reverse(self.realm.crowns[power]),
                favour.unwrap_or(usize::MAX),
                Some(power) != emperor,
            )
        });
        powers
    }
}

fn cancel_lot(referee: &mut Referee, powers: Powers, lot: Lot) -> Result<(), OrderError> {
    if !powers
        .filter(|power| referee.secrets[power].bids.strike(lot))
        .is_empty()
    {
        return Ok(());
    }
    Err(BidError::NothingToCancel(lot).into())
}

fn open_bids(referee: &mut Referee) {
    referee.cx.reveal();
    let orders = referee
        .precedence()
        .map(|power| (power, mem::take(&mut referee.secrets[power].bids)));
    referee.carry_out_dismissals(&orders);
    let bids = standing_bids(referee, &orders);
    let round = referee.realm.auction.round;
    referee.announce(News::Opened {
        round,
        any: !bids.is_empty(),
    });
    for rivals in bids.chunk_by(|one, other| one.bid.lot == other.bid.lot) {
        take_lead(
            referee,
            rivals[0],
            rivals.len() > 1 && rivals[1].effective == rivals[0].effective,
        );
    }
    let passing = orders
        .iter()
        .filter(|(_, sealed)| sealed.passes)
        .map(|(power, _)| *power);
    referee.realm.auction.passed = referee.realm.auction.passed | passing.collect();
    referee.realm.auction.round += 1;

    let bidders = (Power::EVERY - referee.realm.auction.passed)
        .filter(|power| referee.now().could_bid(power));
    if bids.is_empty() || bidders.is_empty() || round >= referee.scenario.options.bidding_rounds {
        referee.award_lots();
        go_on_after(referee, Chapter::Bidding);
    } else {
        referee.ask(Step::Bidding, bidders);
    }
}

/// The bids that count, lot by lot, the best first and then by precedence.
fn standing_bids(referee: &mut Referee, orders: &[(Power, Bids)]) -> Vec<Lead> {
    let mut bids = Vec::new();
    for &(power, ref sealed) in orders {
        for &bid in &sealed.bids {
            // A dismissal may have changed the lot since the bid was written.
            let now = referee.now();
            match now
                .check_lot(power, bid.lot)
                .and_then(|()| now.check_amount(power, bid))
            {
                Ok(()) => bids.push(now.appraise(power, bid)),
                Err(why) => referee.tell(
                    power,
                    News::Void {
                        power,
                        lot: bid.lot,
                        why,
                    },
                ),
            }
        }
    }
    // 4.5: a holder's bid counts only against a challenger.
    let now = referee.now();
    let challenges = bids
        .iter()
        .filter(|lead| now.lot_holder(lead.bid.lot) != Some(lead.power));
    let contested: Vec<Lot> = challenges
        .chain(&now.auction.leads)
        .map(|lead| lead.bid.lot)
        .collect();
    bids.retain(|lead| contested.contains(&lead.bid.lot));
    bids.sort_by_key(|lead| (lead.bid.lot, Reverse(lead.effective)));
    bids
}

/// 4.6: only the leading bid is shown.
fn take_lead(referee: &mut Referee, lead: Lead, by_precedence: bool) {
    let leads = &mut referee.realm.auction.leads;
    match leads.binary_search_by_key(&lead.bid.lot, |other| other.bid.lot) {
        Ok(index) => leads[index] = lead,
        Err(index) => leads.insert(index, lead),
    }
    let multiplier = referee.now().multiplier(lead.power, lead.bid.lot);
    referee.announce(News::Leads {
        lead,
        multiplier,
        by_precedence,
    });
}
