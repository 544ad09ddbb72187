//! Where each area is drawn, from `data/westphalia/map.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::drawing::Point;
use crate::games::westphalia::{Area, Scenario, Theatre};

static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../../data/westphalia/map.toml"))
        .expect("the atlas is embedded, and every test of the map reads it")
});

#[derive(Deserialize)]
struct Atlas {
    region: Vec<Region>,
}

/// One area in one theatre. The file's header explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub area: String,
    pub theatre: Theatre,
    pub centre: Point,
    pub room: f32,
    pub camp: Point,
    pub outline: String,
}

/// The areas of a scenario that have a drawing, each with it.
pub fn regions(scenario: &Scenario) -> impl Iterator<Item = (Area, &'static Region)> {
    let regions = ATLAS.region.iter();
    regions.filter_map(|region| Some((scenario.area(&region.area)?, region)))
}

pub fn region(scenario: &Scenario, area: Area, theatre: Theatre) -> Option<&'static Region> {
    let mut regions = ATLAS.region.iter();
    regions.find(|region| region.theatre == theatre && region.area == scenario[area].id)
}

pub fn all() -> &'static [Region] {
    &ATLAS.region
}
