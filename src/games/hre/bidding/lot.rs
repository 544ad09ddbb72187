//! What is for sale, and at what price (rules 4.3 and 4.5).

use serde::{Deserialize, Serialize};

use crate::games::hre::{
    Card, Cards, Leader, Owner, Place, Places, Power, Realm, Scenario, Situation, Status,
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

/// Every lot that is open to bids in this round: leaders, then marauders, then cards.
pub fn lots_on_sale(now: Situation) -> Vec<Lot> {
    if !now.realm.auction.is_opening() {
        return now
            .realm
            .auction
            .leads
            .iter()
            .map(|lead| lead.bid.lot)
            .collect();
    }
    let leaders = now
        .scenario
        .leaders
        .select(|leader| leader.nation.is_none());
    let bands = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.owner == Owner::Marauders);
    let bands: Places = bands.map(|unit| unit.place).collect();
    (leaders.iter().map(Lot::Leader))
        .chain(bands.iter().map(Lot::Marauders))
        .chain(now.realm.cards.keys().iter().map(Lot::Card))
        .filter(|&lot| bar_on(now, lot).is_none())
        .collect()
}

pub(super) fn bar_on(now: Situation, lot: Lot) -> Option<Bar> {
    match lot {
        Lot::Card(card) => match now.scenario[card].group {
            Some(head) if head != card => Some(Bar::SoldWith(head)),
            _ => card_bar(now, card),
        },
        Lot::Leader(leader) => {
            let in_play =
                now.realm.employer(leader).is_some() || now.next_in_line(leader) == Some(leader);
            (!in_play).then_some(Bar::NotForHire)
        }
        Lot::Marauders(_) => (value_of(now, lot) == 0).then_some(Bar::NoBand),
    }
}

/// 4.3: a card, and those of its group that have the same holder or none.
pub fn sold_with(now: Situation, head: Card) -> Cards {
    if now.scenario[head].group.is_none() {
        return Cards::one(head);
    }
    let group = now.scenario.cards.select(|card| card.group == Some(head));
    let holder = now.realm.cards[head].holder();
    let follows = |card| {
        now.realm.cards[card]
            .holder()
            .is_none_or(|other| Some(other) == holder)
    };
    group
        .filter(|card| follows(card) && card_bar(now, card).is_none())
        .with(head)
}

/// A card's holder, or a leader's employer.
pub fn holder_of(realm: &Realm, lot: Lot) -> Option<Power> {
    match lot {
        Lot::Card(card) => realm.cards[card].holder(),
        Lot::Leader(leader) => realm.employer(leader),
        Lot::Marauders(_) => None,
    }
}

/// The cards' summed value, a leader's rating or a band's strength.
pub fn value_of(now: Situation, lot: Lot) -> u32 {
    match lot {
        Lot::Card(head) => sold_with(now, head)
            .iter()
            .map(|card| now.scenario[card].value)
            .sum(),
        Lot::Leader(leader) => now.scenario[leader].rating,
        Lot::Marauders(place) => {
            let band = now
                .realm
                .units_in(place)
                .filter(|unit| unit.owner == Owner::Marauders);
            band.map(|unit| unit.strength).sum()
        }
    }
}

/// 4.5: what the effective bid of any power but its holder must reach.
pub fn price(now: Situation, lot: Lot) -> u32 {
    let figures = &now.scenario.bidding;
    match lot {
        Lot::Card(card) => {
            let factor = match now.realm.cards[card] {
                Status::Controlled(_) => figures.controlled_factor,
                Status::Influenced(_) => figures.influenced_factor,
                _ => 1,
            };
            factor * value_of(now, lot)
        }
        Lot::Leader(leader) if now.realm.employer(leader).is_some() => {
            figures.employed_leader_price
        }
        Lot::Leader(_) => figures.leader_price,
        Lot::Marauders(_) => value_of(now, lot),
    }
}

fn card_bar(now: Situation, card: Card) -> Option<Bar> {
    let (info, named) = (&now.scenario[card], &now.scenario.landmarks);
    let neutral = [named.denmark, named.united_provinces].contains(&card)
        && now.realm.turn <= now.scenario.bidding.neutral_until_turn;
    Some(match now.realm.cards[card] {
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
            if card == named.bohemia && !now.realm.interrupted.contains(card) =>
        {
            Bar::Bohemia
        }
        _ => return None,
    })
}
