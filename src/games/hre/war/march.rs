//! Marching (rules 6.2 to 6.4).

use super::ground::points;
use super::{Effort, Ground, Head, March, News, RULE, Stage};
use crate::engine::{Refusal, Rule, list};
use crate::games::hre::gazette::Troops;
use crate::games::hre::referee::{Referee, Ruling, SIDES};
use crate::games::hre::{Card, Leaders, Owner, Place, Power, Situation, Unit, Whereabouts};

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

fn refuse(reason: impl Into<String>) -> Refusal {
    Refusal::new(reason).rule(RULE)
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
    pub fn locate(self, power: Power, head: Head) -> Result<(Place, Leaders), Refusal> {
        let heads = self.heads(power);
        let Head::Leaders(leaders) = head else {
            let mut stacks = heads.iter().filter(|&&other| {
                matches!(other, Head::Poles(_)) && (other == head || head == Head::Poles(None))
            });
            return match (stacks.next(), stacks.next()) {
                (Some(&Head::Poles(Some(place))), None) => Ok((place, Leaders::NONE)),
                (None, _) => Err(refuse("You have no Polish units there to give orders to")),
                _ => Err(refuse("The Poles stand in several provinces")
                    .hint("Say which: “poles from PROVINCE”.")),
            };
        };
        if let Some(other) = leaders
            .iter()
            .find(|&leader| !heads.contains(&Head::Leaders(Leaders::one(leader))))
        {
            let ours = list(heads.iter().map(|&head| self.title(head)), "and");
            return Err(refuse(format!(
                "{} is not yours to move now",
                self.scenario[other].name
            ))
            .hint(format!("You have {ours}.")));
        }
        let places: crate::games::hre::Places = leaders
            .iter()
            .filter_map(|leader| self.leaders[leader].place())
            .collect();
        let only = places.iter().next().filter(|_| places.len() == 1);
        Ok((
            only.ok_or_else(|| refuse("Leaders who act together must stand in one province"))?,
            leaders,
        ))
    }

    /// What an army is called in a sentence.
    pub fn title(self, head: Head) -> String {
        match head {
            Head::Leaders(leaders) => list(
                leaders.iter().map(|leader| &self.scenario[leader].name),
                "and",
            ),
            Head::Poles(Some(place)) => format!("the Poles in {}", self.scenario[place].name),
            Head::Poles(None) => "the Poles".to_owned(),
        }
    }

    /// 6.2: how many units leaders command. The Poles need none.
    pub fn command(self, leaders: Leaders) -> usize {
        let each = leaders
            .iter()
            .map(|leader| (self.scenario.war.command + self.scenario[leader].rating) as usize);
        if leaders.is_empty() {
            usize::MAX
        } else {
            each.sum()
        }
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
                self.dearness(&self.units[index]),
                self.units[index].effort.spent,
            )
        });
        units
    }

    /// Those of `units` that an order names.
    pub(super) fn choose(
        self,
        units: &[usize],
        troops: Troops,
        rule: Rule,
    ) -> Result<Vec<usize>, Refusal> {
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
                let there: Troops = units.iter().map(|&index| &self.units[index]).collect();
                let reason = format!(
                    "There are not {count} {} there that can do that",
                    arm.noun(count)
                );
                return Err(Refusal::new(reason)
                    .rule(rule)
                    .hint(format!("You can choose from {there}.")));
            }
        }
        Ok(chosen)
    }

    /// Why an army cannot set out at all.
    pub fn may_set_out(self, power: Power, place: Place, leaders: Leaders) -> Ruling {
        let minors = leaders
            .iter()
            .filter_map(|leader| self.leaders[leader].owner());
        if leaders.iter().any(|leader| self.campaign.effort(leader).halted) {
            Err(Refusal::new("That army has ended its marching for this turn").rule(Rule("6.5")))
        } else if self.in_city.contains(place) && self.shelter(place, power.into()).is_some() {
            Err(Refusal::new("An army inside a city must attack before it leaves").rule(Rule("6.5")))
        } else if minors.into_iter().any(|owner| matches!(owner, Owner::Minor(card) if self.campaign.willing.contains(&(card, false)))) {
            Err(Refusal::new("That army will not march this turn").rule(Rule("8")))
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
        slowest.unwrap_or(0) - self.best_rating(army.leaders) as i32
            + i32::from(over > self.scenario.war.forced_hard_above)
    }
}

impl Ground<'_> {
    /// Checks a march, and says who would go and what each step would cost.
    pub fn plan(&self, march: &March) -> Result<(Army, Vec<u32>), Refusal> {
        let now = self.now;
        let (place, leaders) = now.locate(self.power, march.head)?;
        now.may_set_out(self.power, place, leaders)?;
        let costs = self.costs(place, &march.route)?;
        let (cost, allowance) = (
            costs.iter().sum::<u32>(),
            now.allowance(leaders, march.forced),
        );

        let mut units = now.followers(self.power, place, leaders);
        match march.with {
            Some(troops) => units = now.choose(&units, troops, RULE)?,
            None => {
                let able = |&index: &usize| now.units[index].effort.spent + cost <= allowance;
                if units.iter().any(able) || !leaders.is_empty() {
                    units.retain(able);
                }
                units.truncate(now.command(leaders));
            }
        }
        if units.len() > now.command(leaders) {
            let (who, most) = (now.title(march.head), now.command(leaders));
            return Err(refuse(format!(
                "{who} can command {most} units, and not {}",
                units.len()
            )));
        }
        if units.is_empty() && leaders.is_empty() {
            return Err(refuse("No Polish unit there can march"));
        }
        let army = now.army(place, leaders, units);
        if army.spent + cost > allowance {
            let left = now.scenario.war.march_halves.saturating_sub(army.spent);
            let reason = format!(
                "That march costs {} points, and the army has {} left",
                points(cost),
                points(left)
            );
            let may_force = army.spent + cost <= now.allowance(leaders, true);
            let hint = if may_force {
                "Add “forced” to risk a forced march."
            } else {
                "Take a shorter way."
            };
            return Err(Refusal::new(reason).rule(Rule("6.3")).hint(hint));
        }
        let barred = march
            .route
            .iter()
            .find_map(|&to| Some(self.barrier(&army, to)?.refusal(now, to)));
        barred.map_or(Ok((army, costs)), Err)
    }

    fn costs(&self, start: Place, route: &[Place]) -> Result<Vec<u32>, Refusal> {
        let scenario = self.now.scenario;
        let steps = [start]
            .into_iter()
            .chain(route.iter().copied())
            .zip(route)
            .enumerate();
        let costs = steps.map(|(index, (from, &to))| {
            let (here, there) = (&scenario[from].name, &scenario[to].name);
            if !scenario[from].adjacent.contains(to) {
                let open = list(
                    scenario[from]
                        .adjacent
                        .iter()
                        .map(|place| &scenario[place].name),
                    "and",
                );
                let hint = if open.is_empty() {
                    "It can be left only by sea.".into()
                } else {
                    format!("{here} borders {open}.")
                };
                return Err(refuse(format!("{there} does not border {here}")).hint(hint));
            }
            if index > 0 && self.stops(from) {
                let (why, rule) = if self.defended.contains(from) {
                    ("hostile units stand there", "6.3")
                } else {
                    ("you do not control it", "8")
                };
                return Err(
                    Refusal::new(format!("The march must end in {here}, since {why}"))
                        .rule(Rule(rule)),
                );
            }
            Ok(self.cost(from, to))
        });
        costs.collect()
    }
}

impl Referee<'_, '_> {
    pub(super) fn march(&mut self, power: Power, march: &March) -> Ruling {
        let ground = self.now().ground(power);
        let (army, mut costs) = ground.plan(march)?;
        let closed_pass = march
            .route
            .last()
            .is_some_and(|&place| ground.is_closed_pass(place));
        if !army.owners.iter().all(|&owner| self.is_willing(owner)) {
            self.next_order();
            return Ok(());
        }
        let straggles = self.force_march(&army, &mut costs);
        let route = &march.route[..costs.len()];
        let halts = closed_pass && route.len() == march.route.len();
        self.walk(power, &army, route, |effort| {
            effort.spent += costs.iter().sum::<u32>();
            effort.halted |= halts;
        });
        let place = route.last().copied().unwrap_or(army.place);
        if straggles {
            let troops = self.suffer(1, |unit| unit.effort.engaged.is_some());
            self.announce(News::Stragglers(troops));
        }
        let from = [army.place].iter().chain(route).rev().nth(1).copied();
        self.arrive(power.into(), army.leaders, place, from, false);
        Ok(())
    }

    /// Moves an army, and marks its units as engaged until it has [arrived](Self::arrive).
    pub(super) fn walk(
        &mut self,
        power: Power,
        army: &Army,
        route: &[Place],
        tire: impl Fn(&mut Effort),
    ) {
        let to = route.last().copied().unwrap_or(army.place);
        let troops = army
            .units
            .iter()
            .map(|&index| &self.realm.units[index])
            .collect();
        for &index in &army.units {
            let unit = &mut self.realm.units[index];
            unit.place = to;
            unit.effort.with = army.leaders.iter().next();
            unit.effort.engaged = Some(super::Side::Attacker);
            tire(&mut unit.effort);
        }
        self.place_leaders(army.leaders, to);
        self.realm.campaign.exert(army.leaders, |effort| {
            effort.origin.get_or_insert(army.place);
            tire(effort);
        });
        if !route.is_empty() {
            let path = [army.place]
                .iter()
                .chain(route)
                .copied()
                .collect::<Vec<_>>();
            self.realm.campaign.paths.push((power.into(), path.clone()));
            self.announce(News::Marched {
                power,
                leaders: army.leaders,
                troops,
                path,
            });
        }
    }

    pub(super) fn place_leaders(&mut self, leaders: Leaders, to: Place) {
        for leader in leaders.iter() {
            if let Whereabouts::Serving(_, place) = &mut self.realm.leaders[leader] {
                *place = to;
            }
        }
    }

    /// Section 8: Brandenburg and Saxony roll before their first march of a turn.
    pub(super) fn is_willing(&mut self, owner: Owner) -> bool {
        let reluctant = [
            self.scenario.landmarks.brandenburg,
            self.scenario.landmarks.saxony_electorate,
        ];
        let Some(card): Option<Card> = reluctant
            .into_iter()
            .find(|&card| owner == Owner::Minor(card))
        else {
            return true;
        };
        if !self
            .realm
            .campaign
            .willing
            .iter()
            .any(|(other, _)| *other == card)
        {
            let die = self
                .war_dice(format!("{} marches", self.scenario[card].id))
                .roll(SIDES);
            let marches = die > self.scenario.war.reluctant_up_to;
            self.realm.campaign.willing.push((card, marches));
            self.announce(News::Reluctant { card, die, marches });
        }
        self.realm.campaign.willing.contains(&(card, true))
    }

    /// 6.4: cuts `costs` to the steps that are made, and says whether the army loses strength.
    fn force_march(&mut self, army: &Army, costs: &mut Vec<u32>) -> bool {
        let figures = self.scenario.war;
        let over = (army.spent + costs.iter().sum::<u32>()).saturating_sub(figures.march_halves);
        let Some(leader) = army.leaders.iter().next().filter(|_| over > 0) else {
            return false;
        };
        let modifier = self.now().forced_modifier(army, over);
        let die = self
            .war_dice(format!("forced march of {}", self.scenario[leader].id))
            .roll(SIDES);
        let total = die as i32 + modifier;
        let succeeds = total <= figures.forced_succeeds_up_to as i32;
        self.realm
            .campaign
            .exert(army.leaders, |effort| effort.forced = true);
        self.announce(News::Forced {
            leader,
            die,
            modifier,
            succeeds,
        });
        while !succeeds
            && army.spent + costs.iter().sum::<u32>() > figures.march_halves
            && costs.pop().is_some()
        {}
        total >= figures.forced_loses_from as i32
    }
}
