//! Where a power's armies and fleets can go this turn, and whether a march is legal.

use std::collections::VecDeque;

use super::{Army, Ground, Head, March, RULE, Reach, WarError, army, limits};
use crate::games::hre::{Place, Places};

impl Ground<'_> {
    /// The army that `head` marches with when no units are named, and where it can go, forced
    /// marches included. Units that are more tired than their leader are left out.
    pub fn marches(&self, head: Head) -> Option<(Army, Reach)> {
        let now = self.now;
        let (place, leaders) = army::locate(now, self.power, head).ok()?;
        army::may_set_out(now, self.power, place, leaders).ok()?;
        let mut units = army::followers(now, self.power, place, leaders);
        let everyone = Army::new(now, place, leaders, units.clone());
        let least = units
            .iter()
            .map(|&index| now.realm.units[index].effort.spent)
            .min();
        let spent = if leaders.is_empty() {
            least?
        } else {
            Army::new(now, place, leaders, Vec::new()).spent
        };
        units.retain(|&index| now.realm.units[index].effort.spent <= spent);
        units.truncate(now.scenario.command(leaders));
        // Whoever might come along must be allowed there too.
        let army = Army {
            units,
            spent,
            ..everyone
        };
        let reach = self.reach(
            &army,
            army::allowance(now, leaders, true).saturating_sub(spent),
        );
        Some((army, reach))
    }

    /// A shortest way to each place that these fleets can reach.
    pub fn sea_routes(&self, fleets: &[usize], from: Place) -> Vec<Vec<Place>> {
        let spent = fleets
            .iter()
            .map(|&index| self.now.realm.units[index].effort.spent)
            .max()
            .unwrap_or(0);
        let left = self.now.scenario.war.fleet_points.saturating_sub(spent) as usize;
        let (mut routes, mut seen, mut frontier) =
            (Vec::new(), Places::one(from), VecDeque::from([Vec::new()]));
        while let Some(route) = frontier.pop_front().filter(|route| route.len() < left) {
            for to in
                (self.now.scenario[route.last().copied().unwrap_or(from)].by_sea - seen).iter()
            {
                seen.insert(to);
                if limits::at_sea(self.now, fleets, to).is_none() {
                    routes.push([&route[..], &[to]].concat());
                    frontier.extend(routes.last().cloned());
                }
            }
        }
        routes
    }

    /// Checks a march, and says who would go and what each step would cost.
    pub fn plan(&self, march: &March) -> Result<(Army, Vec<u32>), WarError> {
        let now = self.now;
        let (place, leaders) = army::locate(now, self.power, march.head)?;
        army::may_set_out(now, self.power, place, leaders)?;
        let costs = self.costs(place, &march.route)?;
        let (cost, allowance) = (
            costs.iter().sum::<u32>(),
            army::allowance(now, leaders, march.forced),
        );

        let mut units = army::followers(now, self.power, place, leaders);
        match march.with {
            Some(troops) => units = army::choose(now.realm, &units, troops, RULE)?,
            None => {
                let able = |&index: &usize| now.realm.units[index].effort.spent + cost <= allowance;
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
        let army = Army::new(now, place, leaders, units);
        if army.spent + cost > allowance {
            return Err(WarError::TooFar {
                cost,
                left: now.scenario.war.march_halves.saturating_sub(army.spent),
                may_force: army.spent + cost <= army::allowance(now, leaders, true),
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
