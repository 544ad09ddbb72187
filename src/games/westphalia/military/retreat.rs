//! Leaving an area before a battle or after it (rules 4.6 and 4.8).

use super::Routes;
use crate::games::westphalia::{Area, Areas, Army, Europe, Scenario, Situation};

/// The destinations at the lowest toll.
#[derive(Clone, Copy, Debug)]
pub struct Retreats {
    pub areas: Areas,
    pub toll: u32,
    pub routes: Routes,
}

/// 4.6: where a defender in `area` may step aside.
pub fn refuges(now: Situation, army: Army, area: Area) -> Areas {
    let camp = army.power().camp();
    let neighbours = now.scenario.neighbours(area, army.theatre());
    (neighbours & now.friendly(camp)) - now.occupied(camp.other())
}

/// 4.8: where a loser in `area` may go, whether or not it can pay the toll.
pub fn retreats_of(now: Situation, army: Army, area: Area) -> Option<Retreats> {
    let (camp, theatre) = (army.power().camp(), army.theatre());
    let open = now.scenario.theatre(theatre) - now.occupied(camp.other()) - now.homes(camp.other());
    let friendly = now.friendly(camp) & open;
    let mut routes = Routes::at(area);
    // Each pass goes on from one more ring of unfriendly areas.
    for crossed in 0..open.len() as u32 {
        let through = friendly | routes.destinations();
        routes = routes.spread(now.scenario, theatre, open, through);
        let areas = routes.destinations() & friendly;
        if !areas.is_empty() {
            let toll = crossed * now.scenario.figures.military.retreat_toll;
            return Some(Retreats {
                areas,
                toll,
                routes,
            });
        }
    }
    None
}

/// Section 7: of `areas`, the nearest to the army's home, then the first in the alphabet.
pub fn nearest_home(scenario: &Scenario, army: Army, areas: Areas) -> Option<Area> {
    let (home, all) = (scenario.homes[army.power()], scenario.all_areas());
    let routes = Routes::at(home).spread(scenario, army.theatre(), all, all);
    areas.iter().min_by_key(|&area| routes.to(area).len())
}

/// 4.5: the other army of the same camp in `area`.
pub fn standing_by(europe: &Europe, army: Army, area: Area) -> Option<Army> {
    europe
        .armies_in(area)
        .find(|&other| other != army && other.power().camp() == army.power().camp())
}
