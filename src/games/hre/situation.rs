//! A public position read together with its scenario.

use std::ops::Deref;

use super::{
    Arm, Card, Faith, Leader, Leaders, Owner, Party, Place, Places, Power, Realm, Scenario, Status,
    Unit,
};

/// Answers whatever can be asked without a secret. Each chapter adds its own questions, and the
/// referee, the prompts, the board and the bot all ask the same ones.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub scenario: &'a Scenario,
    pub realm: &'a Realm,
}

impl Deref for Situation<'_> {
    type Target = Realm;

    fn deref(&self) -> &Realm {
        self.realm
    }
}

impl<'a> Situation<'a> {
    pub fn new(scenario: &'a Scenario, realm: &'a Realm) -> Self {
        Self { scenario, realm }
    }

    /// 1.1
    pub fn emperor(self) -> Option<Power> {
        self.cards[self.scenario.landmarks.hre].holder()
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
                .any(|other| self.allied(power, other)),
            Party::ControllerOf(card) => self.cards[card].controller() == Some(power),
        }
    }

    /// The power on whose side a card is: its holder, its conqueror, or its mercenary's employer.
    pub fn patron_of(self, card: Card) -> Option<Power> {
        match self.cards[card] {
            Status::Conquered(power) | Status::Influenced(power) | Status::Controlled(power) => {
                Some(power)
            }
            Status::Ceded(leader) => self.employer(leader),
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
            Owner::Minor(card) => self.cards[card].controller(),
            _ => self.patron(owner),
        }
    }

    /// 1.1
    pub fn hostile(self, one: Owner, other: Owner) -> bool {
        let patrons = self.patron(one).zip(self.patron(other));
        one != other && !patrons.is_some_and(|(one, other)| self.allied(one, other))
    }

    /// 1.5: who has taken a province, or else has its card.
    pub fn master(self, place: Place) -> Option<Power> {
        self.taken[place].or_else(|| self.patron_of(self.scenario[place].card?))
    }

    /// 1.5
    pub fn is_friendly(self, place: Place, to: Owner) -> bool {
        let (info, hansa) = (&self.scenario[place], self.scenario.landmarks.hansa);
        let its_own =
            self.taken[place].is_none() && info.card.is_some_and(|card| self.is_homeland(card, to));
        let Some(power) = self.patron(to) else {
            return its_own;
        };
        let ours = |other: Option<Power>| other.is_some_and(|other| self.allied(power, other));
        its_own
            || ours(self.master(place))
            || (!info.hanse.is_empty() && ours(self.cards[hansa].holder()))
            || self.masks(power, place)
    }

    /// A minor state is at home in its own card, and in those of its group that share its lot.
    pub fn is_homeland(self, card: Card, owner: Owner) -> bool {
        let Owner::Minor(state) = owner else {
            return false;
        };
        card == state
            || (self.scenario[card].group == Some(state) && self.cards[card] == self.cards[state])
    }

    pub fn friendly(self, to: Owner) -> Places {
        self.scenario
            .provinces
            .filter(|place| self.is_friendly(place, to))
    }

    /// The provinces that a power controls: those of its controlled cards that no enemy has taken.
    pub fn controlled_provinces(self, power: Power) -> Places {
        let cards = self
            .cards
            .select(|status| status.controller() == Some(power));
        let all = cards.iter().fold(Places::NONE, |all, card| {
            all | self.scenario[card].provinces
        });
        all.filter(|place| self.taken[place].is_none_or(|taker| self.allied(power, taker)))
    }

    /// The provinces where land units stand that are hostile to `owner`.
    pub fn occupied_against(self, owner: Owner) -> Places {
        let land = self.units.iter().filter(|unit| unit.arm.is_land());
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
            .any(|other| self.leaders[other].place().is_some())
        {
            return None;
        }
        let again = counter
            .iter()
            .last()
            .filter(|&last| self.leaders[last] == Dead);
        counter
            .iter()
            .find(|&other| self.leaders[other] == Waiting)
            .or(again)
    }

    /// 1.6: the national counters of this type that are not on the map, nor gone for good.
    pub fn spare(self, owner: Owner, arm: Arm) -> u32 {
        let alike = |unit: &&Unit| !unit.mercenary && unit.owner == owner && unit.arm == arm;
        let gone = if (owner, arm) == (Power::Spain.into(), Arm::EliteInfantry) {
            self.books.tercios_lost
        } else {
            0
        };
        let used = self.units.iter().filter(alike).count() as u32 + gone;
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
                .units
                .iter()
                .filter(|unit| unit.mercenary && sides.contains(unit.arm));
            count.saturating_sub(used.count() as u32)
        });
        left.sum()
    }

    /// 4.7: the nearest friendly province with no hostile units, and then the first by id.
    /// Land is searched first, and then the whole map.
    pub fn refuge(self, owner: Owner, from: Place) -> Option<Place> {
        let safe = self.friendly(owner) - self.occupied_against(owner);
        let safe = safe.filter(|place| place != from && self.scenario.admits(place, owner));
        let mut rings = self.scenario.rings(from);
        rings
            .find_map(|ring| (ring & safe).iter().next())
            .or_else(|| safe.iter().next())
    }
}

impl Scenario {
    /// 1.6: a unit's strength when it is whole.
    pub fn full_strength(&self, unit: &Unit) -> u32 {
        self.strength(unit.owner, unit.arm, unit.mercenary)
    }

    pub fn is_wounded(&self, unit: &Unit) -> bool {
        unit.strength < self.full_strength(unit)
    }

    /// 1.7: the unit with the least key suffers first. `first` is its commander's `losses`.
    pub fn loss_order(&self, unit: &Unit, first: &[Arm]) -> impl Ord + use<> {
        let info = self.arms[unit.arm];
        let chosen = first
            .iter()
            .position(|&arm| arm == unit.arm)
            .unwrap_or(first.len());
        (
            chosen,
            info.value == 0,
            info.cost,
            !unit.mercenary,
            unit.arm,
            !self.is_wounded(unit),
            unit.owner,
        )
    }

    /// 6.2: the unit with the least key is the dearest.
    pub fn dearness(&self, unit: &Unit) -> impl Ord + use<> {
        (
            std::cmp::Reverse(self.arms[unit.arm].cost),
            unit.arm,
            unit.mercenary,
            self.is_wounded(unit),
        )
    }

    /// Section 8: only Swiss units are ever in Switzerland, and Polish ones are never out of Poland.
    pub fn admits(&self, place: Place, owner: Owner) -> bool {
        let (card, landmarks) = (self[place].card, self.landmarks);
        (card != Some(landmarks.swiss) || owner == Owner::Minor(landmarks.swiss))
            && (owner != Owner::Minor(landmarks.poland) || card == Some(landmarks.poland))
    }
}

impl Realm {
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
}
