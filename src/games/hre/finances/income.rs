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
        self.receipts(power).total()
    }

    fn receipts(self, power: Power) -> Receipts {
        let paying = self
            .held_by(power)
            .filter(|card| !self.is_card_looted(card));
        let has_mansfeld = self.employer(self.scenario.notables.mansfeld) == Some(power);
        Receipts {
            card_quarters: paying
                .iter()
                .map(|card| self.card_income_quarters(card, power))
                .sum(),
            mansfeld: u32::from(has_mansfeld) * self.scenario.finances.mansfeld_pays,
            poland: None,
            turkey: None,
        }
    }

    /// Turkey's controller, unless too many hostile units stand there.
    fn turkish_client(self) -> Option<Power> {
        let turkey = self.scenario.landmarks.turkey;
        self.cards[turkey].controller().filter(|&power| {
            let provinces = self.scenario[turkey].provinces.iter();
            let there = provinces.flat_map(|place| self.realm.land_units_in(place));
            let hostile = there.filter(|unit| self.hostile_unit(unit, power));
            hostile.count() < self.scenario.finances.turkey_silenced_by as usize
        })
    }
}

impl Referee<'_, '_> {
    pub fn begin_finances(&mut self) {
        self.announce(Common::Heading("Income"));
        self.collect_income();
        self.give_charity();
        self.rally_palatine_allies();
        self.ask(Step::Finances, Power::EVERY);
    }

    fn collect_income(&mut self) {
        let now = self.now();
        let mut receipts = Power::each(|power| now.receipts(power));
        let poland = now.cards[self.scenario.landmarks.poland].controller();
        let turkey = now.turkish_client();
        if let Some(power) = poland {
            receipts[power].poland = Some(self.dice("Polish aid").roll(SIDES));
        }
        if let Some(power) = turkey {
            receipts[power].turkey = Some(self.dice("Turkish aid").roll(SIDES));
        }
        for (power, &receipts) in receipts.iter() {
            self.realm.crowns[power] += receipts.total();
            let treasury = self.realm.crowns[power];
            self.announce(News::Income {
                power,
                receipts,
                treasury,
            });
        }
        if receipts.values().any(|paid| paid.poland == Some(SIDES)) {
            self.return_polish_gendarme();
        }
        if receipts.values().any(|paid| paid.turkey == Some(SIDES)) {
            for power in [Power::Spain, Power::Austria] {
                let lost = self.charge(power, self.scenario.finances.turkish_raid);
                self.announce(News::Raided { power, lost });
            }
        }
    }

    fn return_polish_gendarme(&mut self) {
        let (now, card) = (self.now(), self.scenario.landmarks.poland);
        let (poland, arm) = (Owner::Minor(card), Arm::Gendarme);
        let clear = now
            .rallying_point(card)
            .filter(|&place| !now.occupied_against(poland).contains(place));
        if let Some(place) = clear.filter(|_| now.spare(poland, arm) > 0) {
            self.return_unit(card, arm, place);
        }
    }

    fn give_charity(&mut self) {
        let treasury = self.scenario.finances.charity;
        for power in Power::ALL {
            if self.realm.crowns[power] < treasury {
                self.realm.crowns[power] = treasury;
                self.announce(News::Charity { power, treasury });
            }
        }
    }

    /// Section 8: Denmark and the United Provinces, after they have paid as influenced cards.
    fn rally_palatine_allies(&mut self) {
        let landmarks = self.scenario.landmarks;
        let due = self.realm.turn == self.scenario.finances.palatine_allies_turn;
        for card in [landmarks.denmark, landmarks.united_provinces] {
            if due && self.realm.cards[card] == Status::Influenced(Power::Palatine) {
                self.set_card(card, Status::Controlled(Power::Palatine));
                self.announce(News::Rallied(card));
            }
        }
    }
}
