//! Where each place is drawn, from `data/hre/map.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::drawing::Point;
use crate::games::hre::{Place, Scenario};

static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../../data/hre/map.toml"))
        .expect("the atlas is embedded, and every test of the map reads it")
});

#[derive(Deserialize)]
struct Atlas {
    region: Vec<Region>,
}

/// One province or sea. The file's header explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub place: String,
    pub label: Point,
    pub size: f32,
    pub room: f32,
    pub seal: Point,
    pub camp: Point,
    #[serde(default)]
    pub cities: Vec<Site>,
    pub outline: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub name: String,
    pub at: Point,
}

fn find(id: &str) -> Option<&'static Region> {
    ATLAS.region.iter().find(|region| region.place == id)
}

/// Whether the drawing has a province or a sea of this id.
pub fn is_drawn(id: &str) -> bool {
    find(id).is_some()
}

pub fn region(scenario: &Scenario, place: Place) -> Option<&'static Region> {
    find(&scenario[place].id)
}

pub fn all() -> &'static [Region] {
    &ATLAS.region
}
