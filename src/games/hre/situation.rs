//! A public position read together with its scenario.

use std::cmp::Reverse;

use super::{
    Arm, Card, Faith, Leader, Owner, Party, Place, Places, Power, Realm, Scenario, Status, Unit,
    corrections,
};
use crate::engine::{Correction, InForce};

/// What a rule takes to answer a question without a secret. The referee, the prompts, the board
/// and the bot all call the same rules. Its own methods are the terms that every chapter uses.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub scenario: &'a Scenario,
    pub realm: &'a Realm,
    corrections: InForce,
}

impl<'a> Situation<'a> {
    /// Under the latest rules.
    pub fn new(scenario: &'a Scenario, realm: &'a Realm) -> Self {
        Self::under(InForce::default(), scenario, realm)
    }

    pub fn under(corrections: InForce, scenario: &'a Scenario, realm: &'a Realm) -> Self {
        Self {
            scenario,
            realm,
            corrections,
        }
    }

    pub fn corrections(self) -> InForce {
        self.corrections
    }

    pub fn in_force(self, correction: Correction) -> bool {
        self.corrections.has(correction)
    }

    /// 1.1
    pub fn emperor(self) -> Option<Power> {
        self.realm.cards[self.scenario.landmarks.hre].holder()
    }

    pub fn faiths(self, card: Card) -> &'a [Faith] {
        let converted = self
            .realm
            .converted
            .iter()
            .rfind(|(other, _)| *other == card);
        converted.map_or(&self.scenario[card].faiths, |(_, faith)| {
            std::slice::from_ref(faith)
        })
    }

    /// 4.4: whether `power` is one of those whom a card names.
    pub fn belongs(self, power: Power, party: Party) -> bool {
        let faith = self.scenario.powers[power].faith;
        match party {
            Party::Power(other) => power == other,
            Party::Emperor => self.emperor() == Some(power),
            Party::Catholics => faith == Faith::Catholic,
            Party::Protestants => faith.is_protestant(),
            Party::Rebels => !self
                .emperor()
                .into_iter()
                .chain([Power::Spain])
                .any(|other| self.realm.allied(power, other)),
            Party::ControllerOf(card) => self.realm.cards[card].controller() == Some(power),
        }
    }

    /// The power on whose side a card is: its holder, its conqueror, or its mercenary's employer.
    pub fn patron_of(self, card: Card) -> Option<Power> {
        match self.realm.cards[card] {
            Status::Conquered(power) | Status::Influenced(power) | Status::Controlled(power) => {
                Some(power)
            }
            Status::Ceded(leader) => self.realm.employer(leader),
            Status::Independent | Status::Removed => None,
        }
    }

    /// The power on whose side an owner's units are.
    pub fn patron(self, owner: Owner) -> Option<Power> {
        match owner {
            Owner::Power(power) => Some(power),
            Owner::Minor(card) => self.patron_of(card),
            Owner::Marauders => None,
        }
    }

    /// 6.2: a power moves its own units, and those of the minors that it controls.
    pub fn commander(self, owner: Owner) -> Option<Power> {
        match owner {
            Owner::Minor(card) => self.realm.cards[card].controller(),
            _ => self.patron(owner),
        }
    }

    /// 1.1
    pub fn hostile(self, one: Owner, other: Owner) -> bool {
        let patrons = self.patron(one).zip(self.patron(other));
        one != other && !patrons.is_some_and(|(one, other)| self.realm.allied(one, other))
    }

    /// 1.5: who has taken a province, or else has its card.
    pub fn master(self, place: Place) -> Option<Power> {
        self.realm.taken[place].or_else(|| self.patron_of(self.scenario[place].card?))
    }

    /// A minor state is at home in its own card, and in those of its group that share its lot.
    pub fn is_homeland(self, card: Card, owner: Owner) -> bool {
        let Owner::Minor(state) = owner else {
            return false;
        };
        card == state
            || (self.scenario[card].group == Some(state)
                && self.realm.cards[card] == self.realm.cards[state])
    }

    /// The provinces that a power controls: those of its controlled cards that no enemy has taken.
    pub fn controlled_provinces(self, power: Power) -> Places {
        let cards = self
            .realm
            .cards
            .select(|status| status.controller() == Some(power));
        let all = cards.iter().fold(Places::NONE, |all, card| {
            all | self.scenario[card].provinces
        });
        all.filter(|place| {
            self.realm.taken[place].is_none_or(|taker| self.realm.allied(power, taker))
        })
    }

    /// The provinces where land units stand that are hostile to `owner`.
    pub fn occupied_against(self, owner: Owner) -> Places {
        let land = self.realm.units.iter().filter(|unit| unit.arm.is_land());
        land.filter(|unit| self.hostile(owner, unit.owner))
            .map(|unit| unit.place)
            .collect()
    }

    /// 1.9: who of `leader`'s counter could be bought or hired now. Nobody, while one of them serves.
    pub fn next_in_line(self, leader: Leader) -> Option<Leader> {
        use super::Whereabouts::{Dead, Waiting};
        let counter = self.scenario[leader].counter;
        if counter
            .iter()
            .any(|other| self.realm.leaders[other].place().is_some())
        {
            return None;
        }
        let again = counter
            .iter()
            .last()
            .filter(|&last| self.realm.leaders[last] == Dead);
        counter
            .iter()
            .find(|&other| self.realm.leaders[other] == Waiting)
            .or(again)
    }

    /// 1.6: the national counters of this type that are not on the map, nor gone for good.
    pub fn spare(self, owner: Owner, arm: Arm) -> u32 {
        let alike = |unit: &&Unit| unit.nation() == Some(owner) && unit.arm == arm;
        let gone = if (owner, arm) == (Power::Spain.into(), Arm::EliteInfantry) {
            self.realm.records.tercios_lost
        } else {
            0
        };
        let used = self.realm.units.iter().filter(alike).count() as u32 + gone;
        self.scenario.mix(owner, arm).saturating_sub(used)
    }

    /// 1.6: the mercenary counters in the pool that have this type on one side.
    pub fn pool(self, arm: Arm) -> u32 {
        let counters = self
            .scenario
            .mercenaries
            .iter()
            .filter(|(sides, _)| sides.contains(arm));
        let left = counters.map(|&(sides, count)| {
            let used = self
                .realm
                .units
                .iter()
                .filter(|unit| unit.mercenary && sides.contains(unit.arm));
            count.saturating_sub(used.count() as u32)
        });
        left.sum()
    }

    /// 1.8 and 6.9: a province's part of its card's value.
    pub fn share(self, place: Place) -> u32 {
        let Some(card) = self.scenario[place].card.map(|card| &self.scenario[card]) else {
            return 0;
        };
        let parts = card.provinces.len() as u32;
        if card.value % parts == 0 || !self.in_force(corrections::PROVINCE_SHARES) {
            return card.value.div_ceil(parts);
        }
        let rank = |place| {
            let is_capital = self.scenario.powers.values().any(|it| it.capital == place);
            (
                Reverse((is_capital, self.scenario[place].cities.len())),
                place,
            )
        };
        let ahead = card.provinces.filter(|other| rank(other) < rank(place));
        card.value / parts + u32::from((ahead.len() as u32) < card.value % parts)
    }

    pub fn hostile_unit(self, unit: &Unit, power: Power) -> bool {
        self.hostile(unit.owner, power.into())
    }
}
