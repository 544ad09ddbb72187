//! Where a power's armies and fleets can go this turn, for its forms and its bot.

use std::collections::VecDeque;

use super::{Army, Ground, Head, Reach};
use crate::games::hre::{Place, Places};

impl Ground<'_> {
    /// The army that `head` marches with when no units are named, and where it can go, forced
    /// marches included. Units that are more tired than their leader are left out.
    pub fn marches(&self, head: Head) -> Option<(Army, Reach)> {
        let now = self.now;
        let (place, leaders) = now.locate(self.power, head).ok()?;
        now.may_set_out(self.power, place, leaders).ok()?;
        let mut units = now.followers(self.power, place, leaders);
        let everyone = now.army(place, leaders, units.clone());
        let least = units
            .iter()
            .map(|&index| now.units[index].effort.spent)
            .min();
        let spent = if leaders.is_empty() {
            least?
        } else {
            now.army(place, leaders, Vec::new()).spent
        };
        units.retain(|&index| now.units[index].effort.spent <= spent);
        units.truncate(now.scenario.command(leaders));
        // Whoever might come along must be allowed there too.
        let army = Army {
            units,
            spent,
            ..everyone
        };
        let reach = self.reach(&army, now.allowance(leaders, true).saturating_sub(spent));
        Some((army, reach))
    }

    /// A shortest way to each place that these fleets can reach.
    pub fn sea_routes(&self, fleets: &[usize], from: Place) -> Vec<Vec<Place>> {
        let spent = fleets
            .iter()
            .map(|&index| self.now.units[index].effort.spent)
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
                if self.sea_barrier(fleets, to).is_none() {
                    routes.push([&route[..], &[to]].concat());
                    frontier.extend(routes.last().cloned());
                }
            }
        }
        routes
    }
}
