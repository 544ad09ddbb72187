//! Shipping an army from a province that has no land border, as Sweden must, and patrols.

use super::{Bot, best};
use crate::games::hre::war::{Ground, Order, Voyage};
use crate::games::hre::{Arm, Leaders, Place, Places, Troops};

/// What it is worth to land beside its own troops, and on a friendly shore.
const COMRADE: f64 = 5.0;
const FRIENDLY: f64 = 0.4;

impl Bot<'_> {
    pub(super) fn ferry(&self, ground: &Ground) -> Option<Order> {
        let now = self.now;
        let ashore = now
            .units
            .iter()
            .filter(|unit| unit.owner == self.me.into() && unit.arm.is_land());
        let places: Places = ashore.map(|unit| unit.place).collect();
        let mut islands = places
            .iter()
            .filter(|&place| now.scenario[place].adjacent.is_empty());
        islands
            .find_map(|port| {
                self.embark(ground, port)
                    .or_else(|| self.fetch(ground, port))
            })
            .or_else(|| self.patrol(ground))
            .map(Order::Sail)
    }

    /// Sends a fleet from its port to a sea that scores, if it has none there.
    fn patrol(&self, ground: &Ground) -> Option<Voyage> {
        let now = self.now;
        let own = now
            .units
            .iter()
            .filter(|unit| unit.arm == Arm::Fleet && unit.owner == self.me.into());
        let stations: Places = own.map(|unit| unit.place).collect();
        let wanted = |&sea: &Place| {
            now.scenario[sea].is_sea && !stations.contains(sea) && self.station(sea) > 0.0
        };
        stations
            .iter()
            .filter(|&port| !now.scenario[port].is_sea)
            .find_map(|from| {
                let fleets = now.fleets(self.me, from);
                let routes = ground.sea_routes(fleets.get(..1)?, from);
                let route = routes
                    .into_iter()
                    .find(|route| route.last().is_some_and(wanted))?;
                let voyage = in_ballast(1, from, route);
                ground.plan_voyage(&voyage).is_ok().then_some(voyage)
            })
    }

    fn embark(&self, ground: &Ground, port: Place) -> Option<Voyage> {
        let now = self.now;
        let fleets = now.fleets(self.me, port);
        let fresh =
            |leader| now.employer(leader) == Some(self.me) && !now.campaign.effort(leader).halted;
        let leaders = now.leaders_in(port).filter(fresh);
        let mut units = now.passengers(self.me, port, leaders);
        units.truncate(fleets.len() * now.scenario.war.fleet_room as usize);
        let troops: Troops = units.iter().map(|&index| &now.units[index]).collect();
        let army = now.army(port, leaders, units);
        let voyages = ground
            .sea_routes(&fleets, port)
            .into_iter()
            .filter_map(|route| {
                let shore = *route.last().filter(|&&it| {
                    !now.scenario[it].adjacent.is_empty() && !ground.defended.contains(it)
                })?;
                let comrades = now
                    .land_units_in(shore)
                    .any(|unit| unit.owner == self.me.into());
                let welcome = COMRADE * f64::from(comrades)
                    + FRIENDLY * f64::from(ground.friendly.contains(shore));
                let worth = (1.0 + welcome + self.objective_worth(&army, shore, Some(port)))
                    / route.len() as f64;
                let voyage = Voyage {
                    fleets: fleets.len() as u32,
                    from: port,
                    route,
                    leaders,
                    troops,
                    attack: false,
                };
                (!troops.is_empty() && ground.plan_voyage(&voyage).is_ok())
                    .then_some((voyage, worth))
            });
        best(voyages).map(|(voyage, _)| voyage)
    }

    /// Brings a fleet back for those who wait, unless one is there.
    fn fetch(&self, ground: &Ground, port: Place) -> Option<Voyage> {
        let now = self.now;
        if !now.fleets(self.me, port).is_empty() {
            return None;
        }
        let own = now
            .units
            .iter()
            .filter(|unit| unit.arm == Arm::Fleet && unit.owner == self.me.into());
        own.map(|unit| unit.place).find_map(|from| {
            let fleets = now.fleets(self.me, from);
            let route = ground
                .sea_routes(&fleets, from)
                .into_iter()
                .find(|route| route.last() == Some(&port))?;
            let voyage = in_ballast(fleets.len() as u32, from, route);
            ground.plan_voyage(&voyage).is_ok().then_some(voyage)
        })
    }
}

fn in_ballast(fleets: u32, from: Place, route: Vec<Place>) -> Voyage {
    Voyage {
        fleets,
        from,
        route,
        leaders: Leaders::NONE,
        troops: Troops::default(),
        attack: false,
    }
}
