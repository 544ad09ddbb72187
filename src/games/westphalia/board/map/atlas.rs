//! Where each area is drawn, from `data/westphalia/map.toml`.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::Id;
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
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub area: String,
    pub theatre: Theatre,
    pub centre: Point,
    pub room: f32,
    pub camp: Point,
    pub outline: String,
}

/// Each area with its drawing. One of the host's own has a point and no outline, whatever its theatres.
pub fn regions(scenario: &Scenario) -> Vec<(Area, Cow<'static, Region>)> {
    let Some(board) = &scenario.board else {
        return ATLAS
            .region
            .iter()
            .filter_map(|region| Some((scenario.area(&region.area)?, Cow::Borrowed(region))))
            .collect();
    };
    let region = |(area, at): (Area, &Point)| {
        let region = Region {
            area: scenario[area].id.clone(),
            theatre: scenario[area].theatres[0],
            centre: at.moved(0.0, 14.0),
            room: 156.0,
            camp: at.moved(0.0, 68.0),
            outline: String::new(),
        };
        (area, Cow::Owned(region))
    };
    scenario
        .all_areas()
        .iter()
        .zip(&board.places)
        .map(region)
        .collect()
}

pub fn centre(scenario: &Scenario, area: Area, theatre: Theatre) -> Option<Point> {
    if let Some(board) = &scenario.board {
        return Some(board.places[area.index()]);
    }
    let found = ATLAS
        .region
        .iter()
        .find(|region| region.theatre == theatre && region.area == scenario[area].id);
    found.map(|region| region.centre)
}

pub fn all() -> &'static [Region] {
    &ATLAS.region
}
