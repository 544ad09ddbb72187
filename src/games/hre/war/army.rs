//! Armies: who leads them, who may follow, and how far (rules 6.2 and 6.4).

use super::{Head, Stage, WarError};
use crate::engine::{Rule, list};
use crate::games::hre::{Leaders, Owner, Place, Power, Realm, Scenario, Situation, Troops, Unit};

/// Leaders and units that move or fight together.
#[derive(Clone, Debug)]
pub struct Army {
    pub place: Place,
    pub leaders: Leaders,
    /// Places among the realm's units, the dearest first.
    pub units: Vec<usize>,
    /// The most that any of them has spent, in half points.
    pub spent: u32,
    pub(super) owners: Vec<Owner>,
    /// The owners of its national units.
    pub(super) nationals: Vec<Owner>,
    pub(super) french_leader: bool,
}

impl Head {
    /// What an army is called in a sentence.
    pub fn title(self, scenario: &Scenario) -> String {
        match self {
            Self::Leaders(leaders) => {
                list(leaders.iter().map(|leader| &scenario[leader].name), "and")
            }
            Self::Poles(Some(place)) => format!("the Poles in {}", scenario[place].name),
            Self::Poles(None) => "the Poles".to_owned(),
        }
    }
}

impl Situation<'_> {
    /// The leaders on the map that a power can give orders to.
    pub fn leaders_of(self, power: Power) -> Leaders {
        self.leaders.select(|at| {
            at.owner()
                .is_some_and(|owner| self.commander(owner) == Some(power))
        })
    }

    /// Every army that `power` can give orders to now: each leader, and each stack of Poles.
    pub fn heads(self, power: Power) -> Vec<Head> {
        let poles = Owner::Minor(self.scenario.landmarks.poland);
        let ours = self
            .units
            .iter()
            .filter(|unit| unit.owner == poles && self.commander(poles) == Some(power));
        let stacks: crate::games::hre::Places = ours.map(|unit| unit.place).collect();
        let leaders = self
            .leaders_of(power)
            .iter()
            .filter(|_| self.campaign.stage != Stage::Poles);
        let leaders = leaders.map(|leader| Head::Leaders(Leaders::one(leader)));
        leaders
            .chain(stacks.iter().map(|place| Head::Poles(Some(place))))
            .collect()
    }

    /// Where the army that an order names stands, and its leaders.
    pub fn locate(self, power: Power, head: Head) -> Result<(Place, Leaders), WarError> {
        let heads = self.heads(power);
        let Head::Leaders(leaders) = head else {
            let mut stacks = heads.iter().filter(|&&other| {
                matches!(other, Head::Poles(_)) && (other == head || head == Head::Poles(None))
            });
            return match (stacks.next(), stacks.next()) {
                (Some(&Head::Poles(Some(place))), None) => Ok((place, Leaders::NONE)),
                (None, _) => Err(WarError::NoPoles),
                _ => Err(WarError::SeveralPoles),
            };
        };
        if let Some(other) = leaders
            .iter()
            .find(|&leader| !heads.contains(&Head::Leaders(Leaders::one(leader))))
        {
            return Err(WarError::NotYourLeader {
                leader: other,
                open: heads,
            });
        }
        let places: crate::games::hre::Places = leaders
            .iter()
            .filter_map(|leader| self.leaders[leader].place())
            .collect();
        let only = places.iter().next().filter(|_| places.len() == 1);
        Ok((only.ok_or(WarError::LeadersApart)?, leaders))
    }

    pub fn army(self, place: Place, leaders: Leaders, units: Vec<usize>) -> Army {
        let counters = units.iter().map(|&index| &self.units[index]);
        let efforts = counters
            .clone()
            .map(|unit| unit.effort)
            .chain(leaders.iter().map(|leader| self.campaign.effort(leader)));
        let distinct = |mut owners: Vec<Owner>| {
            owners.sort();
            owners.dedup();
            owners
        };
        let serving = leaders
            .iter()
            .filter_map(|leader| self.leaders[leader].owner());
        Army {
            place,
            leaders,
            spent: efforts.map(|effort| effort.spent).max().unwrap_or(0),
            owners: distinct(
                counters
                    .clone()
                    .map(|unit| unit.owner)
                    .chain(serving)
                    .collect(),
            ),
            nationals: distinct(
                counters
                    .filter(|unit| !unit.mercenary)
                    .map(|unit| unit.owner)
                    .collect(),
            ),
            french_leader: leaders
                .iter()
                .any(|leader| self.scenario[leader].nation == Some(Power::France.into())),
            units,
        }
    }

    /// 6.2: the units that these leaders could take with them, the dearest first. A minor state's
    /// go only with its own leader.
    pub fn followers(self, power: Power, place: Place, leaders: Leaders) -> Vec<usize> {
        let began_here = leaders.iter().any(|leader| {
            self.campaign
                .effort(leader)
                .origin
                .is_none_or(|origin| origin == place)
        });
        let picks_up =
            began_here || !((self.leaders_in(place) & self.leaders_of(power)) - leaders).is_empty();
        let follows = |unit: &Unit| match unit.owner {
            _ if leaders.is_empty() => unit.owner == Owner::Minor(self.scenario.landmarks.poland),
            Owner::Minor(_) => leaders
                .iter()
                .any(|leader| self.leaders[leader].owner() == Some(unit.owner)),
            owner => {
                owner == power.into()
                    && (picks_up
                        || unit
                            .effort
                            .with
                            .is_some_and(|leader| leaders.contains(leader)))
            }
        };
        let mut units = self.pick_units(|unit| {
            unit.place == place && unit.arm.is_land() && !unit.effort.halted && follows(unit)
        });
        units.sort_by_cached_key(|&index| {
            (
                self.scenario.dearness(&self.units[index]),
                self.units[index].effort.spent,
            )
        });
        units
    }

    /// Why an army cannot set out at all.
    pub fn may_set_out(self, power: Power, place: Place, leaders: Leaders) -> Result<(), WarError> {
        let minors = leaders
            .iter()
            .filter_map(|leader| self.leaders[leader].owner());
        if leaders.iter().any(|leader| self.campaign.effort(leader).halted) {
            Err(WarError::Halted)
        } else if self.in_city.contains(place) && self.shelter(place, power.into()).is_some() {
            Err(WarError::InsideCity)
        } else if minors.into_iter().any(|owner| matches!(owner, Owner::Minor(card) if self.campaign.willing.contains(&(card, false)))) {
            Err(WarError::Unwilling)
        } else {
            Ok(())
        }
    }

    /// 6.4: the half points that these leaders may spend in the turn, with a forced march or without.
    pub fn allowance(self, leaders: Leaders, forced: bool) -> u32 {
        let fresh = !leaders.is_empty()
            && leaders
                .iter()
                .all(|leader| !self.campaign.effort(leader).forced);
        self.scenario.war.march_halves
            + if forced && fresh {
                self.scenario.war.forced_halves
            } else {
                0
            }
    }

    /// 6.4: what is added to the die of a march that overspends by `over` half points.
    pub fn forced_modifier(self, army: &Army, over: u32) -> i32 {
        let slowest = army
            .units
            .iter()
            .map(|&index| self.scenario.arms[self.units[index].arm].march)
            .max();
        slowest.unwrap_or(0) - self.scenario.best_rating(army.leaders) as i32
            + i32::from(over > self.scenario.war.forced_hard_above)
    }
}

impl Scenario {
    /// 6.2: how many units leaders command. The Poles need none.
    pub fn command(&self, leaders: Leaders) -> usize {
        let each = leaders
            .iter()
            .map(|leader| (self.war.command + self[leader].rating) as usize);
        if leaders.is_empty() {
            usize::MAX
        } else {
            each.sum()
        }
    }
}

impl Realm {
    /// Those of `units` that an order names.
    pub(super) fn choose(
        &self,
        units: &[usize],
        troops: Troops,
        rule: Rule,
    ) -> Result<Vec<usize>, WarError> {
        let mut chosen = Vec::new();
        for (arm, count) in troops.iter() {
            let before = chosen.len();
            chosen.extend(
                units
                    .iter()
                    .filter(|&&index| self.units[index].arm == arm)
                    .take(count as usize),
            );
            if chosen.len() - before < count as usize {
                let open = units.iter().map(|&index| &self.units[index]).collect();
                return Err(WarError::TooFewUnits {
                    count,
                    arm,
                    open,
                    rule,
                });
            }
        }
        Ok(chosen)
    }
}
