//! Income and charity (rule 3.1). Sums are kept in quarters of a crown, and rounded once.

use super::News;
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Arm, Card, Income, Owner, Party, Power, Situation, Status, Step};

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

impl Situation<'_> {
    /// What a card pays `power` if none of it is looted: nothing, unless `power` holds it.
    pub fn card_income_quarters(self, card: Card, power: Power) -> u32 {
        let info = &self.scenario[card];
        let share = match self.cards[card] {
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

    /// A card with a looted province pays nothing.
    pub fn is_card_looted(self, card: Card) -> bool {
        let provinces = self.scenario[card].provinces;
        self.looted
            .iter()
            .any(|(place, _)| provinces.contains(*place))
    }

    /// What a power would receive now, before any die and any charity.
    pub fn income(self, power: Power) -> u32 {
        receipts(self, power).total()
    }
}

fn receipts(now: Situation, power: Power) -> Receipts {
    let paying = now.held_by(power).filter(|card| !now.is_card_looted(card));
    let has_mansfeld = now.employer(now.scenario.notables.mansfeld) == Some(power);
    Receipts {
        card_quarters: paying
            .iter()
            .map(|card| now.card_income_quarters(card, power))
            .sum(),
        mansfeld: u32::from(has_mansfeld) * now.scenario.finances.mansfeld_pays,
        poland: None,
        turkey: None,
    }
}

/// Turkey's controller, unless too many hostile units stand there.
fn turkish_client(now: Situation) -> Option<Power> {
    let turkey = now.scenario.landmarks.turkey;
    now.cards[turkey].controller().filter(|&power| {
        let provinces = now.scenario[turkey].provinces.iter();
        let there = provinces.flat_map(|place| now.realm.land_units_in(place));
        let hostile = there.filter(|unit| now.hostile_unit(unit, power));
        hostile.count() < now.scenario.finances.turkey_silenced_by as usize
    })
}

impl Referee<'_, '_> {
    pub fn begin_finances(&mut self) {
        self.announce(Common::Heading("Income"));
        collect_income(self);
        give_charity(self);
        rally_palatine_allies(self);
        self.ask(Step::Finances, Power::EVERY);
    }
}

fn collect_income(referee: &mut Referee) {
    let now = referee.now();
    let mut receipts = Power::each(|power| receipts(now, power));
    let poland = now.cards[referee.scenario.landmarks.poland].controller();
    let turkey = turkish_client(now);
    if let Some(power) = poland {
        receipts[power].poland = Some(referee.dice("Polish aid").roll(SIDES));
    }
    if let Some(power) = turkey {
        receipts[power].turkey = Some(referee.dice("Turkish aid").roll(SIDES));
    }
    for (power, &receipts) in receipts.iter() {
        referee.realm.crowns[power] += receipts.total();
        let treasury = referee.realm.crowns[power];
        referee.announce(News::Income {
            power,
            receipts,
            treasury,
        });
    }
    if receipts.values().any(|paid| paid.poland == Some(SIDES)) {
        return_polish_gendarme(referee);
    }
    if receipts.values().any(|paid| paid.turkey == Some(SIDES)) {
        for power in [Power::Spain, Power::Austria] {
            let lost = referee.charge(power, referee.scenario.finances.turkish_raid);
            referee.announce(News::Raided { power, lost });
        }
    }
}

fn return_polish_gendarme(referee: &mut Referee) {
    let (now, card) = (referee.now(), referee.scenario.landmarks.poland);
    let (poland, arm) = (Owner::Minor(card), Arm::Gendarme);
    let clear = now
        .scenario
        .rallying_point(card)
        .filter(|&place| !now.occupied_against(poland).contains(place));
    if let Some(place) = clear.filter(|_| now.spare(poland, arm) > 0) {
        referee.return_unit(card, arm, place);
    }
}

fn give_charity(referee: &mut Referee) {
    let treasury = referee.scenario.finances.charity;
    for power in Power::ALL {
        if referee.realm.crowns[power] < treasury {
            referee.realm.crowns[power] = treasury;
            referee.announce(News::Charity { power, treasury });
        }
    }
}

/// Section 8: Denmark and the United Provinces, after they have paid as influenced cards.
fn rally_palatine_allies(referee: &mut Referee) {
    let landmarks = referee.scenario.landmarks;
    let due = referee.realm.turn == referee.scenario.finances.palatine_allies_turn;
    for card in [landmarks.denmark, landmarks.united_provinces] {
        if due && referee.realm.cards[card] == Status::Influenced(Power::Palatine) {
            referee.set_card(card, Status::Controlled(Power::Palatine));
            referee.announce(News::Rallied(card));
        }
    }
}
