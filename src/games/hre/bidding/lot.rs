//! What is for sale, and at what price (rules 4.3 and 4.5).

use serde::{Deserialize, Serialize};

use crate::games::hre::{
    Card, Cards, Leader, Owner, Place, Places, Power, Scenario, Situation, Status,
};

/// In the order of the awards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lot {
    Leader(Leader),
    Marauders(Place),
    Card(Card),
}

impl Lot {
    /// As an order names it.
    pub fn id(self, scenario: &Scenario) -> String {
        match self {
            Self::Card(card) => scenario[card].id.clone(),
            Self::Leader(leader) => scenario[leader].id.clone(),
            Self::Marauders(place) => format!("marauders {}", scenario[place].id),
        }
    }

    /// Inside a sentence.
    pub fn name(self, scenario: &Scenario) -> String {
        match self {
            Self::Card(card) => scenario[card].name.clone(),
            Self::Leader(leader) => scenario[leader].name.clone(),
            Self::Marauders(place) => format!("the marauders in {}", scenario[place].name),
        }
    }

    /// In a list or a table.
    pub fn title(self, scenario: &Scenario) -> String {
        match self {
            Self::Marauders(place) => format!("Marauders in {}", scenario[place].name),
            _ => self.name(scenario),
        }
    }
}

/// Why no bids are taken for a lot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Reserve,
    Crown,
    Conquered,
    Ceded,
    Removed,
    Hereditary,
    Bohemia,
    Neutral,
    SoldWith(Card),
    NotForHire,
    NoBand,
}

impl Situation<'_> {
    /// Every lot that is open to bids in this round: leaders, then marauders, then cards.
    pub fn lots(self) -> Vec<Lot> {
        if !self.auction.is_opening() {
            return self.auction.leads.iter().map(|lead| lead.bid.lot).collect();
        }
        let leaders = self
            .scenario
            .leaders
            .select(|leader| leader.nation.is_none());
        let bands = self
            .units
            .iter()
            .filter(|unit| unit.owner == Owner::Marauders);
        let bands: Places = bands.map(|unit| unit.place).collect();
        (leaders.iter().map(Lot::Leader))
            .chain(bands.iter().map(Lot::Marauders))
            .chain(self.cards.keys().iter().map(Lot::Card))
            .filter(|&lot| self.lot_bar(lot).is_none())
            .collect()
    }

    pub(super) fn lot_bar(self, lot: Lot) -> Option<Bar> {
        match lot {
            Lot::Card(card) => match self.scenario[card].group {
                Some(head) if head != card => Some(Bar::SoldWith(head)),
                _ => card_bar(self, card),
            },
            Lot::Leader(leader) => {
                let in_play =
                    self.employer(leader).is_some() || self.next_in_line(leader) == Some(leader);
                (!in_play).then_some(Bar::NotForHire)
            }
            Lot::Marauders(_) => (self.lot_value(lot) == 0).then_some(Bar::NoBand),
        }
    }

    /// 4.3: a card, and those of its group that have the same holder or none.
    pub fn sold_with(self, head: Card) -> Cards {
        if self.scenario[head].group.is_none() {
            return Cards::one(head);
        }
        let group = self.scenario.cards.select(|card| card.group == Some(head));
        let holder = self.cards[head].holder();
        let follows = |card| {
            self.cards[card]
                .holder()
                .is_none_or(|other| Some(other) == holder)
        };
        group
            .filter(|card| follows(card) && card_bar(self, card).is_none())
            .with(head)
    }

    /// A card's holder, or a leader's employer.
    pub fn lot_holder(self, lot: Lot) -> Option<Power> {
        match lot {
            Lot::Card(card) => self.cards[card].holder(),
            Lot::Leader(leader) => self.employer(leader),
            Lot::Marauders(_) => None,
        }
    }

    /// The cards' summed value, a leader's rating or a band's strength.
    pub fn lot_value(self, lot: Lot) -> u32 {
        match lot {
            Lot::Card(head) => self
                .sold_with(head)
                .iter()
                .map(|card| self.scenario[card].value)
                .sum(),
            Lot::Leader(leader) => self.scenario[leader].rating,
            Lot::Marauders(place) => {
                let band = self
                    .units_in(place)
                    .filter(|unit| unit.owner == Owner::Marauders);
                band.map(|unit| unit.strength).sum()
            }
        }
    }

    /// 4.5: what the effective bid of any power but its holder must reach.
    pub fn price(self, lot: Lot) -> u32 {
        let figures = &self.scenario.bidding;
        match lot {
            Lot::Card(card) => {
                let factor = match self.cards[card] {
                    Status::Controlled(_) => figures.controlled_factor,
                    Status::Influenced(_) => figures.influenced_factor,
                    _ => 1,
                };
                factor * self.lot_value(lot)
            }
            Lot::Leader(leader) if self.employer(leader).is_some() => figures.employed_leader_price,
            Lot::Leader(_) => figures.leader_price,
            Lot::Marauders(_) => self.lot_value(lot),
        }
    }
}

fn card_bar(now: Situation, card: Card) -> Option<Bar> {
    let (info, named) = (&now.scenario[card], &now.scenario.landmarks);
    let neutral = [named.denmark, named.united_provinces].contains(&card)
        && now.turn <= now.scenario.bidding.neutral_until_turn;
    Some(match now.cards[card] {
        _ if info.is_reserve() => Bar::Reserve,
        _ if card == named.hre => Bar::Crown,
        _ if neutral => Bar::Neutral,
        Status::Conquered(_) => Bar::Conquered,
        Status::Ceded(_) => Bar::Ceded,
        Status::Removed => Bar::Removed,
        status
            if status
                .holder()
                .is_some_and(|holder| info.home_of() == Some(holder)) =>
        {
            Bar::Hereditary
        }
        Status::Controlled(Power::Palatine)
            if card == named.bohemia && !now.interrupted.contains(card) =>
        {
            Bar::Bohemia
        }
        _ => return None,
    })
}
