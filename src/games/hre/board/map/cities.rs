//! Cities, with their sieges.

use super::atlas::Region;
use crate::engine::drawing::Point;
use crate::games::hre::war::Fort;
use crate::games::hre::{Place, Power, Situation};

pub struct City {
    pub name: &'static str,
    pub at: Point,
    pub hanseatic: bool,
    pub besieger: Option<Power>,
    /// Of a Hanseatic city, which is taken apart from its province.
    pub taker: Option<Power>,
}

/// A city that a changed scenario has added has no site, and is left to the words.
pub fn cities(now: Situation, place: Place, region: &'static Region) -> impl Iterator<Item = City> {
    let info = &now.scenario[place];
    region.cities.iter().filter_map(move |site| {
        let hanse = info.hanse.iter().position(|name| *name == site.name);
        let fort = Fort { place, hanse };
        let siege = now
            .realm
            .campaign
            .sieges
            .iter()
            .find(|siege| siege.fort == fort);
        (hanse.is_some() || info.cities.contains(&site.name)).then(|| City {
            name: &site.name,
            at: site.at,
            hanseatic: hanse.is_some(),
            besieger: siege.map(|siege| siege.by),
            taker: hanse.and_then(|_| now.realm.taker(fort)),
        })
    })
}
