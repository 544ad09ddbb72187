//! What a power may upgrade, convert, buy and hire, where, and for how much (rules 3.5 and 3.6).

use crate::games::hre::{
    Arm, Card, Cards, Leader, Leaders, Owner, Party, Place, Places, Power, Scenario, Situation,
    Status, Unit,
};

impl Situation<'_> {
    /// 3.5: a card's next step with `power`, and its cost.
    pub fn upgrade(self, power: Power, card: Card) -> Option<(Status, u32)> {
        let figures = self.scenario.finances;
        // Section 8
        let barred =
            card == self.scenario.landmarks.halberstadt && self.belongs(power, Party::Catholics);
        match self.cards[card] {
            Status::Conquered(by) if by == power => {
                Some((Status::Influenced(power), figures.to_influence))
            }
            Status::Influenced(by) if by == power && !barred => {
                Some((Status::Controlled(power), figures.to_control))
            }
            _ => None,
        }
    }

    /// 4.4: a mixed card matches either faith, and the imperial crown any.
    pub fn is_of_another_faith(self, card: Card, power: Power) -> bool {
        let faiths = self.faiths(card);
        !faiths.is_empty() && !faiths.contains(&self.scenario.powers[power].faith)
    }

    /// Event 45.
    pub fn convertible(self, power: Power) -> Cards {
        let controlled = self
            .cards
            .select(|status| status.controller() == Some(power));
        controlled.filter(|card| {
            self.fortune.conversion == Some(power) && self.is_of_another_faith(card, power)
        })
    }

    /// The national counters that a power may buy: its own, and its controlled minors'.
    pub fn catalogue(self, power: Power) -> impl Iterator<Item = (Owner, Arm)> {
        let mix = self.scenario.mix.iter();
        mix.filter(move |&&(owner, _, count)| count > 0 && self.commander(owner) == Some(power))
            .map(|&(owner, arm, _)| (owner, arm))
    }

    /// Where an owner's national units of this type are raised, hostile units aside.
    pub(super) fn depots(self, owner: Owner, arm: Arm) -> Places {
        let scenario = self.scenario;
        let home = match owner {
            Owner::Power(power) => self.controlled_provinces(power).filter(|place| {
                scenario[place]
                    .card
                    .is_some_and(|card| scenario[card].home_of() == Some(power))
            }),
            Owner::Minor(card) => scenario.lands(card).filter(|place| {
                self.taken[place].is_none_or(|taker| !self.hostile(owner, taker.into()))
            }),
            Owner::Marauders => Places::NONE,
        };
        home.filter(|place| arm.is_land() || !scenario[place].by_sea.is_empty())
    }

    /// Where they can be raised now.
    pub fn buying_places(self, owner: Owner, arm: Arm) -> Places {
        self.depots(owner, arm) - self.occupied_against(owner)
    }

    /// Where a power's mercenaries are hired, hostile units aside.
    pub(super) fn camps(self, power: Power) -> Places {
        let wallenstein = self.leaders[self.scenario.notables.wallenstein];
        let his = wallenstein
            .place()
            .filter(|_| wallenstein.owner() == Some(power.into()));
        (self.controlled_provinces(power) | his.into_iter().collect())
            .filter(|place| self.scenario.admits(place, power.into()))
    }

    /// Where they can be hired now.
    pub fn hiring_places(self, power: Power) -> Places {
        self.camps(power) - self.occupied_against(power.into())
    }

    /// Whom a leader would serve if `power` bought him. A mercenary is for sale only to the
    /// employer of the one whom he succeeds (event 44).
    pub(super) fn would_serve(self, power: Power, leader: Leader) -> Option<Owner> {
        let info = &self.scenario[leader];
        let succeeds = |(bereft, dead)| bereft == power && info.counter.contains(dead);
        match info.nation {
            Some(nation) => Some(nation).filter(|&nation| self.commander(nation) == Some(power)),
            None => self
                .fortune
                .death
                .is_some_and(succeeds)
                .then_some(power.into()),
        }
    }

    /// 1.9
    pub fn leaders_for_sale(self, power: Power) -> Leaders {
        self.leaders.keys().filter(|leader| {
            self.would_serve(power, leader).is_some() && self.next_in_line(leader) == Some(leader)
        })
    }

    /// Where a leader who is bought can take up his post.
    pub fn posts(self, power: Power, leader: Leader) -> Places {
        match self.would_serve(power, leader) {
            Some(minor @ Owner::Minor(_)) => self.buying_places(minor, Arm::Infantry),
            Some(owner) => (self.controlled_provinces(power) - self.occupied_against(owner))
                .filter(|place| self.scenario.admits(place, owner)),
            None => Places::NONE,
        }
    }

    pub fn can_rebuild(self, power: Power, unit: &Unit) -> bool {
        self.commander(unit.owner) == Some(power)
            && self.scenario.is_wounded(unit)
            && !self.scenario[unit.place].is_sea
    }

    /// Whose units `buy` raises there. If two states could be meant, it is one with a counter left.
    pub(super) fn recruiter(self, power: Power, arm: Arm, place: Place) -> Option<Owner> {
        let fits = |&(owner, other): &(Owner, Arm)| {
            other == arm && self.depots(owner, arm).contains(place)
        };
        let owners = self.catalogue(power).filter(fits).map(|(owner, _)| owner);
        owners.min_by_key(|&owner| std::cmp::Reverse(self.spare(owner, arm)))
    }
}

impl Scenario {
    pub fn conversion_cost(&self, card: Card) -> u32 {
        self.lands(card).len() as u32 * self.events.conversion_crowns
    }
}
