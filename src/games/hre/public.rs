//! The public position: all that lies face up on the table.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::alliances::{self, Decree, Motion};
use super::war::{self, Fort};
use super::{
    Alliance, Card, Cards, Faith, Leader, Leaders, Owner, PerPower, Place, Places, Power, Powers,
    Status, Step, Unit, Whereabouts, bidding, events, finances, scoring,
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

    #[serde(rename = "fortune")]
    pub events: events::EventEffects,
    #[serde(rename = "books")]
    pub records: finances::Records,
    pub auction: bidding::Auction,
    pub congress: alliances::Congress,
    pub campaign: war::Campaign,
    #[serde(rename = "annals")]
    pub results: scoring::Results,
}

impl Realm {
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

    /// The power that a leader serves directly, and not through a minor state.
    pub fn employer(&self, leader: Leader) -> Option<Power> {
        match self.leaders[leader].owner() {
            Some(Owner::Power(power)) => Some(power),
            _ => None,
        }
    }

    pub fn leaders_in(&self, place: Place) -> Leaders {
        self.leaders
            .select(|whereabouts| whereabouts.place() == Some(place))
    }

    /// The places among the realm's units of those that pass `test`.
    pub fn pick_units(&self, test: impl Fn(&Unit) -> bool) -> Vec<usize> {
        (0..self.units.len())
            .filter(|&index| test(&self.units[index]))
            .collect()
    }

    /// 1.7: where a loss that names no place falls, among the units that pass `among`. Of equal
    /// stacks it is the first by id.
    pub fn largest_stack(&self, among: impl Fn(&Unit) -> bool) -> Option<Place> {
        let units = || self.units.iter().filter(|unit| among(unit));
        let strength = |place| -> u32 {
            units()
                .filter(|unit| unit.place == place)
                .map(|unit| unit.strength)
                .sum()
        };
        units()
            .map(|unit| unit.place)
            .min_by_key(|&place| (Reverse(strength(place)), place))
    }

    pub fn ceded_to(&self, leader: Leader) -> Cards {
        self.cards.select(|status| *status == Status::Ceded(leader))
    }

    pub fn members(&self, alliance: Alliance) -> Powers {
        self.alliance.select(|&joined| joined == Some(alliance))
    }

    pub fn is_talks(&self) -> bool {
        self.step == Step::Alliances && !self.congress.voting
    }

    /// What the electors are voting on.
    pub fn motion(&self) -> Option<Motion> {
        let first = self.congress.motions.first().copied();
        first.filter(|_| self.step == Step::Alliances && self.congress.voting)
    }

    /// The decree that holds in this turn.
    pub fn decree(&self) -> Option<Decree> {
        let (decree, turn) = self.congress.decree?;
        (turn == self.turn).then_some(decree)
    }

    pub fn has_truce(&self) -> bool {
        self.decree() == Some(Decree::Truce)
    }

    pub fn has_ban(&self) -> bool {
        self.decree() == Some(Decree::Ban)
    }

    pub fn taker(&self, fort: Fort) -> Option<Power> {
        let city = self
            .campaign
            .hanse_taken
            .iter()
            .find(|(other, _)| *other == fort);
        fort.hanse
            .map_or(self.taken[fort.place], |_| city.map(|(_, taker)| *taker))
    }
}
