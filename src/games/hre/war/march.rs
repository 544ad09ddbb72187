//! Marching (rules 6.2 to 6.4).

use super::{Army, Effort, Ground, March, MovementNews, RULE, WarError};
use crate::games::hre::error::OrderError;
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Card, Leaders, Owner, Place, Power, Whereabouts};

impl Ground<'_> {
    /// Checks a march, and says who would go and what each step would cost.
    pub fn plan(&self, march: &March) -> Result<(Army, Vec<u32>), WarError> {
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
                units.truncate(now.scenario.command(leaders));
            }
        }
        if units.len() > now.scenario.command(leaders) {
            let (head, most, units) = (march.head, now.scenario.command(leaders), units.len());
            return Err(WarError::OverCommand { head, most, units });
        }
        if units.is_empty() && leaders.is_empty() {
            return Err(WarError::NoPoleCanMarch);
        }
        let army = now.army(place, leaders, units);
        if army.spent + cost > allowance {
            return Err(WarError::TooFar {
                cost,
                left: now.scenario.war.march_halves.saturating_sub(army.spent),
                may_force: army.spent + cost <= now.allowance(leaders, true),
            });
        }
        let barred = march
            .route
            .iter()
            .find_map(|&to| Some(WarError::Closed(to, self.barrier(&army, to)?)));
        barred.map_or(Ok((army, costs)), Err)
    }

    fn costs(&self, start: Place, route: &[Place]) -> Result<Vec<u32>, WarError> {
        let scenario = self.now.scenario;
        let steps = [start]
            .into_iter()
            .chain(route.iter().copied())
            .zip(route)
            .enumerate();
        let costs = steps.map(|(index, (from, &to))| {
            if !scenario[from].adjacent.contains(to) {
                Err(WarError::NotAdjacent { from, to })
            } else if index > 0 && self.defended.contains(from) {
                Err(WarError::PastAnArmy(from))
            } else if index > 0 && self.is_closed_pass(from) {
                Err(WarError::PastThePass(from))
            } else {
                Ok(self.cost(from, to))
            }
        });
        costs.collect()
    }
}

impl Referee<'_, '_> {
    pub(super) fn march(&mut self, power: Power, march: &March) -> Result<(), OrderError> {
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
        let straggles = force_march(self, &army, &mut costs);
        let route = &march.route[..costs.len()];
        let halts = closed_pass && route.len() == march.route.len();
        self.walk(power, &army, route, |effort| {
            effort.spent += costs.iter().sum::<u32>();
            effort.halted |= halts;
        });
        let place = route.last().copied().unwrap_or(army.place);
        if straggles {
            let troops = self.suffer(1, |unit| unit.effort.engaged.is_some());
            self.announce(MovementNews::Stragglers(troops));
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
            self.announce(MovementNews::Marched {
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
            self.announce(MovementNews::Reluctant { card, die, marches });
        }
        self.realm.campaign.willing.contains(&(card, true))
    }
}

/// 6.4: cuts `costs` to the steps that are made, and says whether the army loses strength.
fn force_march(referee: &mut Referee, army: &Army, costs: &mut Vec<u32>) -> bool {
    let figures = referee.scenario.war;
    let over = (army.spent + costs.iter().sum::<u32>()).saturating_sub(figures.march_halves);
    let Some(leader) = army.leaders.iter().next().filter(|_| over > 0) else {
        return false;
    };
    let modifier = referee.now().forced_modifier(army, over);
    let die = referee
        .war_dice(format!("forced march of {}", referee.scenario[leader].id))
        .roll(SIDES);
    let total = die as i32 + modifier;
    let succeeds = total <= figures.forced_succeeds_up_to as i32;
    referee
        .realm
        .campaign
        .exert(army.leaders, |effort| effort.forced = true);
    referee.announce(MovementNews::Forced {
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
