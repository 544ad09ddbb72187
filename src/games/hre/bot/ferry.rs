//! Shipping an army from a province that has no land border, as Sweden must, and patrols.

use super::judgement::{Bot, best};
use super::objectives;
use crate::games::hre::war::{self, Army, Ground, Order, Voyage};
use crate::games::hre::{Arm, Leaders, Place, Places, Troops};

/// What it is worth to land beside its own troops, and on a friendly shore.
const COMRADE: f64 = 5.0;
const FRIENDLY: f64 = 0.4;

pub(super) fn ferry(bot: &Bot, ground: &Ground) -> Option<Order> {
    let now = bot.now;
    let ashore = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.owner == bot.me.into() && unit.arm.is_land());
    let places: Places = ashore.map(|unit| unit.place).collect();
    let mut islands = places
        .iter()
        .filter(|&place| now.scenario[place].adjacent.is_empty());
    islands
        .find_map(|port| embark(bot, ground, port).or_else(|| fetch(bot, ground, port)))
        .or_else(|| patrol(bot, ground))
        .map(Order::Sail)
}

/// Sends a fleet from its port to a sea that scores, if it has none there.
fn patrol(bot: &Bot, ground: &Ground) -> Option<Voyage> {
    let now = bot.now;
    let own = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm == Arm::Fleet && unit.owner == bot.me.into());
    let stations: Places = own.map(|unit| unit.place).collect();
    let wanted = |&sea: &Place| {
        now.scenario[sea].is_sea && !stations.contains(sea) && bot.station(sea) > 0.0
    };
    stations
        .iter()
        .filter(|&port| !now.scenario[port].is_sea)
        .find_map(|from| {
            let fleets = war::able_fleets(now, bot.me, from);
            let routes = ground.sea_routes(fleets.get(..1)?, from);
            let route = routes
                .into_iter()
                .find(|route| route.last().is_some_and(wanted))?;
            let voyage = in_ballast(1, from, route);
            ground.plan_voyage(&voyage).is_ok().then_some(voyage)
        })
}

fn embark(bot: &Bot, ground: &Ground, port: Place) -> Option<Voyage> {
    let now = bot.now;
    let fleets = war::able_fleets(now, bot.me, port);
    let fresh = |leader| {
        now.realm.employer(leader) == Some(bot.me) && !now.realm.campaign.effort(leader).halted
    };
    let leaders = now.realm.leaders_in(port).filter(fresh);
    let mut units = war::passengers(now, bot.me, port, leaders);
    units.truncate(fleets.len() * now.scenario.war.fleet_room as usize);
    let troops: Troops = units.iter().map(|&index| &now.realm.units[index]).collect();
    let army = Army::new(now, port, leaders, units);
    let voyages = ground
        .sea_routes(&fleets, port)
        .into_iter()
        .filter_map(|route| {
            let shore = *route.last().filter(|&&it| {
                !now.scenario[it].adjacent.is_empty() && !ground.defended.contains(it)
            })?;
            let comrades = now
                .realm
                .land_units_in(shore)
                .any(|unit| unit.owner == bot.me.into());
            let welcome = COMRADE * f64::from(comrades)
                + FRIENDLY * f64::from(ground.friendly.contains(shore));
            let worth =
                (1.0 + welcome + objectives::objective_worth(bot, &army, shore, Some(port)))
                    / route.len() as f64;
            let voyage = Voyage {
                fleets: fleets.len() as u32,
                from: port,
                route,
                leaders,
                troops,
                attack: false,
            };
            (!troops.is_empty() && ground.plan_voyage(&voyage).is_ok()).then_some((voyage, worth))
        });
    best(voyages).map(|(voyage, _)| voyage)
}

/// Brings a fleet back for those who wait, unless one is there.
fn fetch(bot: &Bot, ground: &Ground, port: Place) -> Option<Voyage> {
    let now = bot.now;
    if !war::able_fleets(now, bot.me, port).is_empty() {
        return None;
    }
    let own = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm == Arm::Fleet && unit.owner == bot.me.into());
    own.map(|unit| unit.place).find_map(|from| {
        let fleets = war::able_fleets(now, bot.me, from);
        let route = ground
            .sea_routes(&fleets, from)
            .into_iter()
            .find(|route| route.last() == Some(&port))?;
        let voyage = in_ballast(fleets.len() as u32, from, route);
        ground.plan_voyage(&voyage).is_ok().then_some(voyage)
    })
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
