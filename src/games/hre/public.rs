//! The public position: all that lies face up on the table.

use serde::{Deserialize, Serialize};

use super::{
    Alliance, Card, Cards, Faith, Leader, PerPower, Place, Places, Power, Powers, Scenario, Status,
    Step, Unit, Whereabouts, alliances, bidding, events, finances, scoring, war,
};
use crate::engine::{Per, Readiness};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Realm {
    pub turn: u32,
    pub step: Step,
    /// Counts the questions asked so far.
    pub question: u32,
    /// Who has a say in the open question, and who of them has had it.
    pub asked: Powers,
    pub answered: Powers,

    pub crowns: PerPower<u32>,
    pub alliance: PerPower<Option<Alliance>>,
    pub cards: Per<Card, Status>,
    /// Event 45.
    pub converted: Vec<(Card, Faith)>,
    /// The cards that have ever left the control of the power that began with them (rule 4.3).
    pub interrupted: Cards,
    /// In no particular order.
    pub units: Vec<Unit>,
    pub leaders: Per<Leader, Whereabouts>,
    /// 6.9
    pub taken: Per<Place, Option<Power>>,
    /// Each looted province, and the turn at whose end it recovers.
    pub looted: Vec<(Place, u32)>,
    /// The provinces whose own units are inside the walls.
    pub in_city: Places,
    pub move_order: Vec<Power>,

    pub fortune: events::Fortune,
    pub books: finances::Books,
    pub auction: bidding::Auction,
    pub congress: alliances::Congress,
    pub campaign: war::Campaign,
    pub annals: scoring::Annals,
}

impl Realm {
    /// A table with nothing on it.
    pub fn empty(scenario: &Scenario) -> Self {
        Self {
            turn: scenario.calendar.first_turn,
            crowns: Power::each(|_| 0),
            alliance: Power::each(|_| None),
            cards: scenario.cards.map(|_, _| Status::Independent),
            leaders: scenario.leaders.map(|_, _| Whereabouts::Waiting),
            taken: scenario.places.map(|_, _| None),
            move_order: Power::ALL.into(),
            ..Self::default()
        }
    }

    /// Who still owes an answer.
    pub fn awaiting(&self) -> Powers {
        self.asked - self.answered
    }

    pub fn readiness(&mut self) -> Readiness<'_, Power> {
        Readiness {
            ready: &mut self.answered,
            firm: &mut self.congress.firm,
        }
    }

    /// A power and its allies.
    pub fn side(&self, power: Power) -> Powers {
        let alliance = self.alliance[power];
        self.alliance
            .select(|other| alliance.is_some() && *other == alliance)
            .with(power)
    }

    /// A power is its own ally.
    pub fn allied(&self, one: Power, other: Power) -> bool {
        one == other || (self.alliance[one].is_some() && self.alliance[one] == self.alliance[other])
    }

    pub fn held_by(&self, power: Power) -> Cards {
        self.cards.select(|status| status.holder() == Some(power))
    }

    pub fn is_looted(&self, place: Place) -> bool {
        self.looted.iter().any(|(looted, _)| *looted == place)
    }

    /// Land units and fleets alike.
    pub fn units_in(&self, place: Place) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.place == place)
    }

    pub fn land_units_in(&self, place: Place) -> impl Iterator<Item = &Unit> + Clone {
        self.units_in(place).filter(|unit| unit.arm.is_land())
    }
}
