//! A public position read together with its scenario.

use std::ops::RangeInclusive;

use super::{Area, Areas, Army, Camp, Europe, Faith, Power, Powers, Scenario, Step, Theatre};

/// What a rule takes to answer a question without a secret. The referee, the prompts, the board
/// and the bot all call the same rules. Its own methods are the terms that every chapter uses.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub scenario: &'a Scenario,
    pub europe: &'a Europe,
}

impl<'a> Situation<'a> {
    pub fn new(scenario: &'a Scenario, europe: &'a Europe) -> Self {
        Self { scenario, europe }
    }

    pub fn pool_units(self) -> u32 {
        let held = self.europe.units.values().sum::<u32>() + self.europe.ships;
        self.scenario.figures.pieces.units.saturating_sub(held)
    }

    pub fn pool_prestige(self) -> u32 {
        let held = self.europe.prestige.values().sum();
        self.scenario.figures.pieces.prestige.saturating_sub(held)
    }

    /// An army's units. In diplomacy, France's read as 2.9 would split them.
    pub fn size(self, army: Army) -> u32 {
        match army.power() {
            Power::France => self.french_split()[army.theatre() as usize],
            power => self.europe.units[power],
        }
    }

    /// Where an army stands, or the home where it would return.
    pub fn station(self, army: Army) -> Area {
        self.europe.at[army].unwrap_or(self.scenario.homes[army.power()])
    }

    /// 2.9: the most units that a power can keep when the phase ends.
    pub fn muster_limit(self, power: Power) -> u32 {
        self.scenario.figures.pieces.army * Army::all_of(power).count() as u32
    }

    /// 2.9: how many units France's two armies must have together.
    pub fn french_total(self) -> u32 {
        self.europe.units[Power::France].min(self.muster_limit(Power::France))
    }

    /// 2.9: as France named them, or else even with the odd one in the Empire.
    pub fn french_split(self) -> [u32; 2] {
        self.europe.french_armies.unwrap_or_else(|| {
            let total = self.french_total();
            [total.div_ceil(2), total / 2]
        })
    }

    /// 2.9: the sizes that France may give its army of the Empire.
    pub fn french_empire_sizes(self) -> RangeInclusive<u32> {
        let (total, most) = (self.french_total(), self.scenario.figures.pieces.army);
        total.saturating_sub(most)..=total.min(most)
    }

    /// 2.4: the totals of ships that the Dutch may name.
    pub fn fleet_sizes(self) -> RangeInclusive<u32> {
        let most = self.scenario.figures.pieces.fleet.max(self.europe.ships);
        self.europe.ships..=most.min(self.europe.ships + self.europe.units[Power::Dutch])
    }

    /// 2.8: the most cards that Sweden and France may name.
    pub fn most_unrest(self) -> u32 {
        let figures = self.scenario.figures.diplomacy;
        let units = self.europe.units[Power::Sweden].min(self.europe.units[Power::France]);
        (figures.unrest_cards.min(self.europe.unrest_left)).min(units / figures.unrest_units)
    }

    /// The commerce cards that are in the deck or the Dutch hand.
    pub fn unseen_cards(self) -> Vec<u32> {
        let mut cards = self.scenario.commerce.clone();
        for traded in &self.europe.traded {
            if let Some(index) = cards.iter().position(|&card| card == traded.value) {
                cards.remove(index);
            }
        }
        cards
    }

    /// An area's faith now (rule 4.1).
    pub fn faith(self, area: Area) -> Option<Faith> {
        if self.europe.recatholicized.contains(area) {
            return Some(Faith::Catholic);
        }
        self.scenario[area].faith
    }

    pub fn territories_in(self, power: Power, areas: Areas) -> u32 {
        areas
            .iter()
            .map(|area| self.europe.claims[area].count(power))
            .sum()
    }

    pub fn territories(self, power: Power) -> u32 {
        self.territories_in(power, self.scenario.all_areas())
    }

    /// 1.7: the Empire territories that Austria does not hold.
    pub fn ceded(self) -> u32 {
        let empire = self.scenario.theatre(Theatre::Empire);
        let all: u32 = empire
            .iter()
            .map(|area| self.scenario[area].territories)
            .sum();
        all - self.territories_in(Power::Austria, empire)
    }

    /// Where a power of the camp has a claim or its home.
    pub fn friendly(self, camp: Camp) -> Areas {
        let claimed = |area| {
            self.europe.claims[area]
                .iter()
                .any(|holder| holder.camp() == camp)
        };
        self.scenario.all_areas().filter(claimed) | self.homes(camp)
    }

    pub fn homes(self, camp: Camp) -> Areas {
        let powers = Power::ALL.into_iter().filter(|power| power.camp() == camp);
        powers.map(|power| self.scenario.homes[power]).collect()
    }

    /// Where the camp has an army.
    pub fn occupied(self, camp: Camp) -> Areas {
        let armies = Army::ALL
            .into_iter()
            .filter(|army| army.power().camp() == camp);
        armies.filter_map(|army| self.europe.at[army]).collect()
    }

    /// Who has a say in the question, whether or not it has answered.
    pub fn asked(self) -> Powers {
        match self.europe.step {
            Step::Opening | Step::Closing => Power::EVERY,
            Step::Ships => Powers::one(Power::Dutch),
            Step::Italy { amount } => [Power::Spain, Power::France]
                .into_iter()
                .filter(|&power| self.europe.units[power] >= amount)
                .collect(),
            Step::Unrest { .. } | Step::Agitation { .. } => {
                Powers::pair(Power::Sweden, Power::France)
            }
            Step::Suppression { .. } => Powers::one(Power::Austria),
            Step::Activate => Powers::one(Power::France),
            Step::Intercept { asked, .. } => asked,
            Step::Avoid { clash } => Powers::one(clash.defender.power()),
            Step::March { army } | Step::Retreat { army, .. } | Step::Spoils { army } => {
                Powers::one(army.power())
            }
            Step::Over => Powers::NONE,
        }
    }

    /// Who still owes an answer.
    pub fn awaiting(self) -> Powers {
        let awaiting = self.asked() - self.europe.answered;
        if self.europe.goal_chosen {
            awaiting
        } else {
            awaiting.with(Power::Austria)
        }
    }
}
