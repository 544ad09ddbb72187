//! Whether a line may be added to a power's sealed order.

use super::error::Threshold;
use super::{Bid, BidError, Bids, Dismissal, Lot, lot, worth};
use crate::games::hre::error::ensure;
use crate::games::hre::{Arm, Cards, Place, Places, Power, Realm, Situation, finances};

/// 4.6: the crowns in a power's locked and new bids, those for `except` aside. Where it
/// raises its own bid, only the dearer of the two counts.
pub fn crowns_committed(now: Situation, power: Power, sealed: &Bids, except: Option<Lot>) -> u32 {
    let locked = now
        .realm
        .auction
        .leads_of(power)
        .filter(|lead| Some(lead.bid.lot) != except);
    let new = sealed
        .bids
        .iter()
        .filter(|bid| Some(bid.lot) != except)
        .map(|bid| {
            let own = locked.clone().find(|lead| lead.bid.lot == bid.lot);
            let cost = bid.crowns * worth::surcharge(now, power, bid.lot);
            cost.saturating_sub(own.map_or(0, |lead| lead.cost))
        });
    new.sum::<u32>() + locked.map(|lead| lead.cost).sum::<u32>()
}

/// The most that a power can bid for a lot, beside its other bids.
pub fn most_to_bid(now: Situation, power: Power, sealed: &Bids, lot: Lot) -> u32 {
    let left =
        now.realm.crowns[power].saturating_sub(crowns_committed(now, power, sealed, Some(lot)));
    left / worth::surcharge(now, power, lot)
}

/// 3.4 and 4.3: the cards that a power can add to a bid for a leader.
pub fn cards_to_pledge(now: Situation, power: Power, sealed: &Bids, lot: Lot) -> Cards {
    let bids = now
        .realm
        .auction
        .leads_of(power)
        .map(|lead| &lead.bid)
        .chain(&sealed.bids);
    let pledged: Cards = bids
        .filter(|bid| bid.lot != lot)
        .filter_map(|bid| bid.with)
        .collect();
    finances::cedable(now, power) - pledged
}

/// 4.3: where a power can have a new leader stand.
pub fn leader_posts(now: Situation, power: Power) -> Places {
    now.controlled_provinces(power)
        .filter(|place| now.scenario.admits(place, power.into()))
}

/// Whether a power that has written nothing yet has any legal bid in this round.
pub(super) fn could_bid(now: Situation, power: Power) -> bool {
    let blank = Bids::default();
    lot::lots_on_sale(now).into_iter().any(|lot| {
        let land = matches!(lot, Lot::Leader(_)).then(|| cards_to_pledge(now, power, &blank, lot));
        let best = land.and_then(|cards| cards.iter().max_by_key(|&card| now.scenario[card].value));
        !bears_grudge(now.realm, lot, power)
            && worth::crowns_to_lead_with(now, power, lot, best)
                <= most_to_bid(now, power, &blank, lot)
    })
}

/// A bid takes the place of any earlier one for its lot.
pub fn check_bid(now: Situation, power: Power, sealed: &Bids, bid: Bid) -> Result<(), BidError> {
    check_lot(now, power, bid.lot)?;
    check_terms(now, power, sealed, bid)?;
    check_amount(now, power, bid)?;
    check_means(now, power, sealed, bid)
}

pub(super) fn check_lot(now: Situation, power: Power, lot: Lot) -> Result<(), BidError> {
    if let Some(bar) = lot::bar_on(now, lot) {
        Err(BidError::Barred(lot, bar))
    } else if bears_grudge(now.realm, lot, power) {
        Err(BidError::Grudge(lot, power))
    } else if !now.realm.auction.is_opening() && now.realm.auction.lead(lot).is_none() {
        Err(BidError::NotOpened(lot))
    } else {
        Ok(())
    }
}

pub(super) fn check_amount(now: Situation, power: Power, bid: Bid) -> Result<(), BidError> {
    let least = worth::crowns_to_lead_with(now, power, bid.lot, bid.with);
    if bid.crowns >= least {
        return Ok(());
    }
    let threshold = match now.realm.auction.lead(bid.lot) {
        Some(lead) => Threshold::Lead(lead.effective),
        None if lot::holder_of(now.realm, bid.lot) == Some(power) => Threshold::Anything,
        None => Threshold::Price(lot::price(now, bid.lot)),
    };
    Err(BidError::TooLow {
        lot: bid.lot,
        multiplier: worth::multiplier(now, power, bid.lot),
        effective: worth::appraise(now, power, bid).effective,
        threshold,
        least,
    })
}

pub(super) fn check_dismissal(
    now: Situation,
    power: Power,
    sealed: &Bids,
    line: Dismissal,
) -> Result<(), BidError> {
    match line {
        _ if !now.realm.auction.is_opening() => Err(BidError::LateDismissal),
        Dismissal::Units { count: 0, .. } => Err(BidError::NoUnits),
        Dismissal::Units { count, arm, place } => {
            let left = dischargeable(now.realm, power, sealed, arm, place);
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
            let in_pay = finances::mercenary_leaders(now, power).contains(leader);
            ensure(in_pay, BidError::NotInPay(leader, power))
        }
    }
}

fn check_terms(now: Situation, power: Power, sealed: &Bids, bid: Bid) -> Result<(), BidError> {
    if let Some(place) = bid.at
        && !leader_posts(now, power).contains(place)
    {
        return Err(BidError::CannotJoin(power, place));
    }
    if let Some(card) = bid.with
        && !cards_to_pledge(now, power, sealed, bid.lot).contains(card)
    {
        return Err(BidError::CannotOffer(power, card));
    }
    Ok(())
}

fn check_means(now: Situation, power: Power, sealed: &Bids, bid: Bid) -> Result<(), BidError> {
    if bid.crowns <= most_to_bid(now, power, sealed, bid.lot) {
        return Ok(());
    }
    Err(BidError::TooDear {
        power,
        cost: worth::appraise(now, power, bid).cost,
        surcharged: worth::surcharge(now, power, bid.lot) > 1,
        held: now.realm.crowns[power],
        committed: crowns_committed(now, power, sealed, Some(bid.lot)),
    })
}

/// 4.2
pub fn bears_grudge(realm: &Realm, lot: Lot, power: Power) -> bool {
    matches!(lot, Lot::Leader(leader) if realm.auction.grudges.contains(&(leader, power)))
}

/// 4.2: the mercenaries of one type in a province that a power's order has not yet discharged.
pub fn dischargeable(realm: &Realm, power: Power, sealed: &Bids, of: Arm, from: Place) -> u32 {
    let hired = realm
        .units_in(from)
        .filter(|unit| unit.mercenary && unit.owner == power.into() && unit.arm == of);
    let going = sealed.dismissals.iter().map(|line| match *line {
        Dismissal::Units { count, arm, place } if (arm, place) == (of, from) => count,
        _ => 0,
    });
    (hired.count() as u32).saturating_sub(going.sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{FileText, Options};
    use crate::games::hre::Scenario;

    #[test]
    fn whoever_has_attacked_nurnberg_pays_double_for_german_states_alone() {
        let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
        let scenario = Scenario::load(&text, &Options::default()).unwrap();
        let mut realm = scenario.opening.clone();
        realm.campaign.attacked_nurnberg.insert(Power::France);
        let now = Situation::new(&scenario, &realm);
        let lot = |id| scenario.names.lots.read(id).unwrap();
        let cost = |power, id| worth::appraise(now, power, Bid::new(lot(id), 6)).cost;
        for id in ["mainz", "hansa", "saxony"] {
            assert_eq!(
                [Power::France, Power::Bavaria].map(|it| cost(it, id)),
                [12, 6],
                "{id}"
            );
        }
        for id in ["savoy", "milan", "venice", "denmark", "spanish-netherlands"] {
            assert_eq!(cost(Power::France, id), 6, "{id}");
        }
        assert_eq!(
            most_to_bid(now, Power::France, &Bids::default(), lot("mainz")),
            10
        );
    }
}
