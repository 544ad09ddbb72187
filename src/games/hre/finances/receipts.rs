//! What a power's cards pay (rule 3.1). Sums are kept in quarters of a crown, and rounded once.

use crate::games::hre::{Card, Income, Party, Power, Situation, Status, corrections};

pub const QUARTERS: u32 = 4;

/// One power's income, part by part.
#[derive(Clone, Copy, Debug)]
pub struct Receipts {
    pub card_quarters: u32,
    pub mansfeld: u32,
    pub poland: Option<u32>,
    pub turkey: Option<u32>,
}

impl Receipts {
    pub fn total(self) -> u32 {
        let half_a_die = self.poland.unwrap_or(0) * QUARTERS / 2;
        (self.card_quarters + half_a_die) / QUARTERS + self.mansfeld + self.turkey.unwrap_or(0)
    }
}

/// What a card pays `power` if none of it is looted: nothing, unless `power` holds it.
pub fn card_income_quarters(now: Situation, card: Card, power: Power) -> u32 {
    let info = &now.scenario[card];
    let share = match now.realm.cards[card] {
        Status::Controlled(holder) if holder == power => info.value * QUARTERS,
        Status::Influenced(holder) if holder == power => info.value * QUARTERS / 2,
        _ => return 0,
    };
    let original = info
        .owner
        .is_some_and(|(owner, _)| owner == Party::Power(power));
    match info.income {
        Income::None => 0,
        Income::Quoted if !original => share / 2,
        Income::Quoted | Income::Full => share,
    }
}

/// The same, less the share of each looted province.
fn unlooted_quarters(now: Situation, card: Card, power: Power) -> u32 {
    let (whole, provinces) = (
        card_income_quarters(now, card, power),
        now.scenario[card].provinces,
    );
    match provinces.filter(|place| now.realm.is_looted(place)).len() {
        0 => whole,
        _ if !now.in_force(corrections::PROVINCE_SHARES) => 0,
        looted => whole * (provinces.len() - looted) as u32 / provinces.len() as u32,
    }
}

/// What a power would receive now, before any die and any charity.
pub fn expected_income(now: Situation, power: Power) -> u32 {
    due(now, power).total()
}

pub fn due(now: Situation, power: Power) -> Receipts {
    let cards = now.realm.held_by(power).iter();
    let has_mansfeld = now.realm.employer(now.scenario.notables.mansfeld) == Some(power);
    Receipts {
        card_quarters: cards.map(|card| unlooted_quarters(now, card, power)).sum(),
        mansfeld: u32::from(has_mansfeld) * now.scenario.finances.mansfeld_pays,
        poland: None,
        turkey: None,
    }
}
