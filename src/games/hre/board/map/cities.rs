//! Where cities are drawn, and what the war has done to them.

use super::atlas::{Region, Site};
use crate::engine::drawing::Point;
use crate::games::hre::war::Fort;
use crate::games::hre::{Place, Power, Scenario, Situation};

/// A power's mark at a city.
pub struct CityMark {
    pub at: Point,
    pub power: Power,
}

/// A city that a changed scenario has added has no site, and is left to the words.
pub fn sites(
    scenario: &Scenario,
    place: Place,
    region: &'static Region,
) -> impl Iterator<Item = (&'static Site, Fort)> {
    let info = &scenario[place];
    region.cities.iter().filter_map(move |site| {
        let hanse = info.hanse.iter().position(|name| *name == site.name);
        (hanse.is_some() || info.cities.contains(&site.name))
            .then_some((site, Fort { place, hanse }))
    })
}

pub fn siege(now: Situation, site: &Site, fort: Fort) -> Option<CityMark> {
    let mut sieges = now.realm.campaign.sieges.iter();
    let power = sieges.find(|siege| siege.fort == fort)?.by;
    Some(CityMark { at: site.at, power })
}

/// Of a Hanseatic city, which is taken apart from its province.
pub fn taking(now: Situation, site: &Site, fort: Fort) -> Option<CityMark> {
    let power = fort.hanse.and_then(|_| now.realm.taker(fort))?;
    Some(CityMark { at: site.at, power })
}
