//! Sealed orders, and the rounds in which they are opened (rules 4.1 and 4.6).

use std::cmp::Reverse;
use std::mem;

use super::{BidError, Bids, Lead, Lot, News, Order, RULE, award, dismissal, legality, lot, worth};
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Power, Powers, Step};

pub fn begin(referee: &mut Referee) {
    referee.announce(Common::Heading("Bidding"));
    referee.realm.auction.round = 1;
    referee.ask(Step::Bidding, Power::EVERY);
}

pub fn carry_out(referee: &mut Referee, sender: Sender, order: Order) -> Result<(), OrderError> {
    let (power, asked) = (sender.power, sender.all & referee.realm.asked);
    referee.check_asked(power, RULE)?;
    match order {
        Order::Bid(bid) => {
            legality::check_bid(referee.now(), power, &referee.secrets[power].bids, bid)?;
            let bids = &mut referee.secrets[power].bids.bids;
            bids.retain(|other| other.lot != bid.lot);
            bids.push(bid);
        }
        Order::Dismiss(line) => {
            legality::check_dismissal(referee.now(), power, &referee.secrets[power].bids, line)?;
            let lines = &mut referee.secrets[power].bids.dismissals;
            lines.retain(|other| other.leader().is_none() || other.leader() != line.leader());
            lines.push(line);
        }
        Order::Cancel(Some(lot)) => cancel_lot(referee, asked, lot)?,
        Order::Cancel(None) => asked.iter().for_each(|power| {
            let sealed = &mut referee.secrets[power].bids;
            sealed.bids.clear();
            sealed.dismissals.clear();
        }),
        Order::Done { all } => {
            sender
                .all
                .iter()
                .for_each(|power| referee.secrets[power].bids.passes = all);
            referee.realm.answered = referee.realm.answered | asked;
            if referee.realm.awaiting().is_empty() {
                open_bids(referee);
            }
        }
    }
    Ok(())
}

/// 4.1, by the treasuries now. In the bidding they are as it began, for nothing is paid until the awards.
pub fn precedence(referee: &Referee) -> [Power; 6] {
    let emperor = referee.now().emperor();
    let favoured = emperor.map_or(&[][..], |emperor| {
        &referee.secrets[emperor].preferences.favour
    });
    let mut powers = Power::BY_ID;
    powers.sort_by_key(|&power| {
        let favour = favoured.iter().position(|&other| other == power);
        (
            Reverse(referee.realm.crowns[power]),
            favour.unwrap_or(usize::MAX),
            Some(power) != emperor,
        )
    });
    powers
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
    let orders =
        precedence(referee).map(|power| (power, mem::take(&mut referee.secrets[power].bids)));
    dismissal::carry_out_dismissals(referee, &orders);
    let bids = valid_bids(referee, &orders);
    let contenders = [&referee.realm.auction.leads[..], &bids].concat();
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
    tell_the_outbid(referee, &contenders);
    let passing = orders
        .iter()
        .filter(|(_, sealed)| sealed.passes)
        .map(|(power, _)| *power);
    referee.realm.auction.passed = referee.realm.auction.passed | passing.collect();
    referee.realm.auction.round += 1;

    let bidders = (Power::EVERY - referee.realm.auction.passed)
        .filter(|power| legality::could_bid(referee.now(), power));
    if bids.is_empty() || bidders.is_empty() || round >= referee.scenario.options.bidding_rounds {
        award::award_lots(referee);
    } else {
        referee.ask(Step::Bidding, bidders);
    }
}

/// The bids that count, lot by lot, the best first and then by precedence.
fn valid_bids(referee: &mut Referee, orders: &[(Power, Bids)]) -> Vec<Lead> {
    let mut bids = Vec::new();
    for &(power, ref sealed) in orders {
        for &bid in &sealed.bids {
            // A dismissal may have changed the lot since the bid was written.
            let now = referee.now();
            match legality::check_lot(now, power, bid.lot)
                .and_then(|()| legality::check_amount(now, power, bid))
            {
                Ok(()) => bids.push(worth::appraise(now, power, bid)),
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
        .filter(|lead| lot::holder_of(now.realm, lead.bid.lot) != Some(lead.power));
    let contested: Vec<Lot> = challenges
        .chain(&now.realm.auction.leads)
        .map(|lead| lead.bid.lot)
        .collect();
    bids.retain(|lead| contested.contains(&lead.bid.lot));
    bids.sort_by_key(|lead| (lead.bid.lot, Reverse(lead.effective)));
    bids
}

/// `contenders` are the earlier leads and this round's bids.
fn tell_the_outbid(referee: &mut Referee, contenders: &[Lead]) {
    for power in Power::ALL {
        let was_its = |lot| {
            contenders
                .iter()
                .any(|it| (it.power, it.bid.lot) == (power, lot))
        };
        let lost = referee
            .realm
            .auction
            .leads
            .iter()
            .filter(|it| it.power != power && was_its(it.bid.lot));
        let lots = Vec::from_iter(lost.map(|lead| lead.bid.lot));
        if !lots.is_empty() {
            referee.tell(power, News::Outbid { power, lots });
        }
    }
}

/// 4.6: only the leading bid is shown.
fn take_lead(referee: &mut Referee, lead: Lead, by_precedence: bool) {
    let leads = &mut referee.realm.auction.leads;
    match leads.binary_search_by_key(&lead.bid.lot, |other| other.bid.lot) {
        Ok(index) => leads[index] = lead,
        Err(index) => leads.insert(index, lead),
    }
    let multiplier = worth::multiplier(referee.now(), lead.power, lead.bid.lot);
    referee.announce(News::Leads {
        lead,
        multiplier,
        by_precedence,
    });
}
