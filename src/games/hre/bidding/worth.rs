//! What a bid counts for, and what it costs (rule 4.4).

use std::fmt;

use super::{Bid, Lead, Lot, lot};
use crate::games::hre::{Card, Party, Power, Scenario, Situation, corrections};

const PERCENT: u32 = 100;
/// The Empire's Italian and Burgundian states.
const NOT_GERMAN: [&str; 5] = [
    "milan",
    "savoy",
    "valtelline",
    "franche-comte",
    "spanish-netherlands",
];

/// A percentage of a percentage, so that a bid is rounded only once. It reads as "×1.5".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Multiplier(u32);

impl Multiplier {
    pub const ONE: Self = Self(PERCENT * PERCENT);

    pub fn apply(self, crowns: u32) -> u32 {
        let effective = u64::from(crowns) * u64::from(self.0) / u64::from(Self::ONE.0);
        u32::try_from(effective).unwrap_or(u32::MAX)
    }

    /// The fewest crowns that count for `effective` or more.
    pub fn least_for(self, effective: u32) -> u32 {
        let crowns = (u64::from(effective) * u64::from(Self::ONE.0)).div_ceil(u64::from(self.0));
        u32::try_from(crowns).unwrap_or(u32::MAX)
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "×{}", f64::from(self.0) / f64::from(Self::ONE.0))
    }
}

/// 4.4. A group goes by its elector's card, and an employer controls his leader.
pub fn multiplier(now: Situation, power: Power, lot: Lot) -> Multiplier {
    let names = |parties: &[Party]| parties.iter().any(|&party| now.belongs(power, party));
    let (printed, favoured, opposed) = match lot {
        Lot::Card(card) => {
            let (info, faiths) = (&now.scenario[card], now.faiths(card));
            let heretic = !faiths.is_empty() && !faiths.contains(&now.scenario.powers[power].faith);
            (
                info.owner
                    .is_some_and(|(party, _)| now.belongs(power, party)),
                names(&info.pro) || now.realm.cards[card].controller() == Some(power),
                names(&info.anti) || heretic,
            )
        }
        Lot::Leader(leader) => {
            let favoured =
                names(&now.scenario[leader].pro) || now.realm.employer(leader) == Some(power);
            (false, favoured, false)
        }
        Lot::Marauders(_) => return Multiplier::ONE,
    };
    let figures = &now.scenario.bidding;
    let raised = match (printed, favoured) {
        (true, _) => figures.printed_percent,
        (false, true) => figures.favoured_percent,
        (false, false) => PERCENT,
    };
    Multiplier(
        raised
            * if opposed {
                figures.opposed_percent
            } else {
                PERCENT
            },
    )
}

/// Section 8: what each crown bid costs. Whoever has attacked Nürnberg pays double for German states.
pub fn surcharge(now: Situation, power: Power, lot: Lot) -> u32 {
    let scenario = now.scenario;
    let is_german = |card: Card| {
        let mut lands = scenario
            .lands(card)
            .iter()
            .map(|place| scenario[place].in_empire);
        match now.in_force(corrections::GERMAN_STATES) {
            true => {
                lands.all(|in_empire| in_empire)
                    && !NOT_GERMAN.contains(&scenario[card].id.as_str())
            }
            false => lands.any(|in_empire| in_empire),
        }
    };
    match lot {
        Lot::Card(card)
            if now.realm.campaign.attacked_nurnberg.contains(power) && is_german(card) =>
        {
            scenario.bidding.nurnberg_factor
        }
        _ => 1,
    }
}

/// A bid as it would stand once opened.
pub fn appraise(now: Situation, power: Power, bid: Bid) -> Lead {
    let offered = bid
        .crowns
        .saturating_add(land_worth(now.scenario, bid.with));
    Lead {
        power,
        bid,
        effective: multiplier(now, power, bid.lot).apply(offered),
        cost: bid.crowns.saturating_mul(surcharge(now, power, bid.lot)),
    }
}

/// 4.5 and 4.6: the least effective bid that is taken from a power now.
fn effective_to_lead(now: Situation, power: Power, lot: Lot) -> u32 {
    match now.realm.auction.lead(lot) {
        Some(lead) => lead.effective + 1,
        None if lot::holder_of(now.realm, lot) == Some(power) => 0,
        None => lot::price(now, lot),
    }
}

/// The least legal bid in crowns alone: it reaches the price, or beats the leading bid.
pub fn crowns_to_lead(now: Situation, power: Power, lot: Lot) -> u32 {
    crowns_to_lead_with(now, power, lot, None)
}

/// The same, for a bid that may add a card.
pub fn crowns_to_lead_with(now: Situation, power: Power, lot: Lot, with: Option<Card>) -> u32 {
    let least = multiplier(now, power, lot).least_for(effective_to_lead(now, power, lot));
    least.max(1).saturating_sub(land_worth(now.scenario, with))
}

/// 4.3: the crowns for which a card counts in a bid for a leader.
pub(super) fn land_worth(scenario: &Scenario, with: Option<Card>) -> u32 {
    with.map_or(0, |card| {
        scenario[card].value * scenario.bidding.land_factor
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_bid_reaches_its_mark_and_one_crown_less_does_not() {
        for multiplier in [5_000, 7_500, 10_000, 15_000, 20_000].map(Multiplier) {
            for mark in 1..100 {
                let least = multiplier.least_for(mark);
                assert!(multiplier.apply(least) >= mark && multiplier.apply(least - 1) < mark);
            }
        }
    }
}
