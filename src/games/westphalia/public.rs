//! The public position: all that lies face up on the table.

use serde::{Deserialize, Serialize};

use super::deals::{Pledge, Promise};
use super::{
    Area, Areas, Army, Claims, PerArea, PerArmy, PerPower, Power, Powers, Scenario, Step, Track,
    TradedCard, Verdict,
};
use crate::engine::Readiness;

/// How much of an army's path is kept for the map.
const PATH_KEPT: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Europe {
    pub round: u32,
    pub step: Step,
    /// Counts the questions asked so far.
    pub question: u32,
    /// Who is ready, or has sealed an answer to this question.
    pub answered: Powers,
    /// Whose `ready` outlasts a deal.
    pub firm: Powers,
    pub goal_chosen: bool,
    pub turn_order: [Power; 6],
    /// How many powers have begun their turn in this military phase.
    pub turns_begun: usize,
    /// France's second army, while its first acts.
    pub next_army: Option<Army>,

    pub debt: PerPower<u32>,
    pub prestige: PerPower<u32>,
    /// Without ships. France's is the total of its armies.
    pub units: PerPower<u32>,
    pub ships: u32,
    /// The French armies by theatre, once France has named them or they are in the field.
    pub french_armies: Option<[u32; 2]>,
    pub at: PerArmy<Option<Area>>,
    /// Where each army went in the latest military phase, from where it stood. Empty if nowhere.
    pub paths: PerArmy<Vec<Area>>,
    pub claims: PerArea<Claims>,
    pub recatholicized: Areas,
    pub tolerance: u32,
    pub liberties: u32,

    pub peace: bool,
    /// Each is a pair.
    pub truces: Vec<Powers>,
    pub promises: Vec<Promise>,

    /// Sorted by holder, then value.
    pub traded: Vec<TradedCard>,
    /// How many secret cards the Dutch hold.
    pub hand_size: u32,
    pub commerce_left: u32,
    pub unrest_left: u32,
    pub verdict: Option<Verdict>,
}

impl Europe {
    /// Section 1.
    pub fn at_start(scenario: &Scenario) -> Self {
        let mut europe = Self {
            round: 1,
            step: Step::Opening,
            question: 0,
            answered: Powers::NONE,
            firm: Powers::NONE,
            goal_chosen: false,
            turn_order: Power::ALL,
            turns_begun: 0,
            next_army: None,
            debt: PerPower::from_fn(|power| scenario.powers[power].debt),
            prestige: PerPower::from_fn(|power| scenario.powers[power].prestige),
            units: PerPower::from_fn(|power| scenario.powers[power].units),
            ships: 0,
            french_armies: None,
            at: PerArmy::default(),
            paths: PerArmy::default(),
            claims: scenario.claims,
            recatholicized: Areas::NONE,
            tolerance: scenario.figures.tracks.tolerance,
            liberties: scenario.figures.tracks.liberties,
            peace: false,
            truces: Vec::new(),
            promises: Vec::new(),
            traded: Vec::new(),
            hand_size: 0,
            commerce_left: scenario.commerce.len() as u32,
            unrest_left: scenario.unrest.len() as u32,
            verdict: None,
        };
        for army in Army::ALL {
            let power = army.power();
            europe.at[army] = (europe.units[power] > 0).then_some(scenario.homes[power]);
        }
        europe
    }

    pub fn readiness(&mut self) -> Readiness<'_, Power> {
        Readiness {
            ready: &mut self.answered,
            firm: &mut self.firm,
        }
    }

    /// When Austria chooses its goal (rule 1.7).
    pub fn is_first_talks(&self) -> bool {
        self.round == 1 && self.step == Step::Opening
    }

    pub fn track(&self, track: Track) -> u32 {
        match track {
            Track::Tolerance => self.tolerance,
            Track::Liberties => self.liberties,
        }
    }

    pub fn track_mut(&mut self, track: Track) -> &mut u32 {
        match track {
            Track::Tolerance => &mut self.tolerance,
            Track::Liberties => &mut self.liberties,
        }
    }

    /// In different camps, with no truce or peace.
    pub fn hostile(&self, one: Power, other: Power) -> bool {
        let pair = Powers::pair(one, other);
        let at_peace = self.peace && pair == Powers::pair(Power::Spain, Power::Dutch);
        one.camp() != other.camp() && !at_peace && !self.truces.contains(&pair)
    }

    /// A power's place in the turn order, from 0.
    pub fn place(&self, power: Power) -> usize {
        self.turn_order
            .iter()
            .take_while(|&&other| other != power)
            .count()
    }

    pub fn earliest(&self, powers: Powers) -> Option<Power> {
        self.turn_order
            .into_iter()
            .find(|&power| powers.contains(power))
    }

    /// A power's face-up commerce cards, ascending.
    pub fn cards(&self, power: Power) -> impl Iterator<Item = u32> + Clone {
        let held = self.traded.iter().filter(move |card| card.holder == power);
        held.map(|card| card.value)
    }

    pub fn armies_in(&self, area: Area) -> impl Iterator<Item = Army> + Clone {
        Army::ALL
            .into_iter()
            .filter(move |&army| self.at[army] == Some(area))
    }

    /// Takes up to `units` from an army in the field, and says how many it had to give.
    pub(super) fn lose(&mut self, army: Army, units: u32) -> u32 {
        let power = army.power();
        let french = self
            .french_armies
            .as_mut()
            .filter(|_| power == Power::France);
        let french = french.map(|armies| &mut armies[army.theatre() as usize]);
        let size = french.as_deref().copied().unwrap_or(self.units[power]);
        let lost = units.min(size);
        if let Some(size) = french {
            *size -= lost;
        }
        self.units[power] -= lost;
        if lost == size {
            self.at[army] = None;
        }
        lost
    }

    /// Walks an army along `route`, which leaves out the area where it stands.
    pub(super) fn walk(&mut self, army: Army, route: &[Area]) {
        let path = &mut self.paths[army];
        if path.is_empty() {
            path.extend(self.at[army]);
        }
        path.extend(route);
        path.drain(..path.len().saturating_sub(PATH_KEPT));
        self.at[army] = path.last().copied();
    }

    pub fn has_promised(&self, power: Power, pledge: &Pledge) -> bool {
        self.promises
            .iter()
            .any(|promise| promise.by == power && promise.pledge == *pledge)
    }
}
