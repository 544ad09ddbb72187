//! The state of the bidding: what is public, and what is sealed.

use serde::{Deserialize, Serialize};

use super::Lot;
use crate::games::hre::{Arm, Card, Leader, Place, Power, Powers, Scenario};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Auction {
    /// From 1.
    pub round: u32,
    /// 4.6: the leading bid for each open lot, in the order of the lots.
    pub leads: Vec<Lead>,
    /// Those who have passed the later rounds.
    pub passed: Powers,
    /// 4.2: each leader who has survived an assassin, and who sent him.
    pub grudges: Vec<(Leader, Power)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bid {
    pub lot: Lot,
    pub crowns: u32,
    /// 4.3: where a leader will stand, and a card for him.
    pub at: Option<Place>,
    pub with: Option<Card>,
}

/// A bid that has been opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    pub power: Power,
    pub bid: Bid,
    /// 4.4
    pub effective: u32,
    /// What is locked, and paid if it wins.
    pub cost: u32,
}

/// 4.2
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dismissal {
    Units { count: u32, arm: Arm, place: Place },
    Discharge(Leader),
    Assassinate(Leader),
}

/// One power's sealed order for this round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bids {
    pub dismissals: Vec<Dismissal>,
    /// At most one for a lot.
    pub bids: Vec<Bid>,
    /// `done all`
    pub passes: bool,
}

impl Auction {
    pub fn lead(&self, lot: Lot) -> Option<&Lead> {
        self.leads.iter().find(|lead| lead.bid.lot == lot)
    }

    pub fn leads_of(&self, power: Power) -> impl Iterator<Item = &Lead> + Clone {
        self.leads.iter().filter(move |lead| lead.power == power)
    }

    /// 4.2 and 4.6: lots are opened, and mercenaries dismissed, only in the first round.
    pub fn is_opening(&self) -> bool {
        self.round <= 1
    }
}

impl Bid {
    /// Of crowns alone.
    pub fn new(lot: Lot, crowns: u32) -> Self {
        Self {
            lot,
            crowns,
            at: None,
            with: None,
        }
    }
}

impl Dismissal {
    /// As a player would say it.
    pub fn words(self, scenario: &Scenario) -> String {
        match self {
            Self::Units { count, arm, place } => format!(
                "Discharge {count} {} in {}",
                arm.noun(count),
                scenario[place].name
            ),
            Self::Discharge(leader) => format!("Discharge {}", scenario[leader].name),
            Self::Assassinate(leader) => format!("Assassinate {}", scenario[leader].name),
        }
    }

    pub fn leader(self) -> Option<Leader> {
        match self {
            Self::Discharge(leader) | Self::Assassinate(leader) => Some(leader),
            Self::Units { .. } => None,
        }
    }
}

impl Bids {
    pub fn on(&self, lot: Lot) -> Option<&Bid> {
        self.bids.iter().find(|bid| bid.lot == lot)
    }

    pub fn is_empty(&self) -> bool {
        self.bids.is_empty() && self.dismissals.is_empty()
    }

    /// Strikes out every line about a lot, and says whether there was one.
    pub(super) fn strike(&mut self, lot: Lot) -> bool {
        let before = self.bids.len() + self.dismissals.len();
        self.bids.retain(|bid| bid.lot != lot);
        self.dismissals
            .retain(|line| line.leader().map(Lot::Leader) != Some(lot));
        self.bids.len() + self.dismissals.len() < before
    }
}
