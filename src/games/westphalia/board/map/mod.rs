//! Lays a position out on the sheet. `templates/westphalia/map.svg` does the drawing.

mod atlas;
mod base;
mod forces;
mod place;

use askama::Template;

pub use self::base::base_map;
use self::forces::{Arrow, Flag, Fleet};
use self::place::Place;
use super::colour;
use crate::engine::drawing::{BaseMap, Map};
use crate::games::westphalia::{Areas, Scenario, View};

#[derive(Template)]
#[template(path = "westphalia/map.svg", escape = "html")]
struct Sheet {
    base: &'static BaseMap,
    tolerance: u32,
    liberties: u32,
    places: Vec<Place>,
    flags: Vec<Flag>,
    arrows: Vec<Arrow>,
    fleet: Fleet,
}

pub fn map(view: &View) -> Map {
    let now = view.situation();
    let mut map = Sheet {
        base: base_map(),
        tolerance: now.europe.tolerance,
        liberties: now.europe.liberties,
        places: Vec::new(),
        flags: Vec::new(),
        arrows: forces::arrows(now),
        fleet: forces::fleet(now),
    };
    for (area, region) in atlas::regions(now.scenario) {
        let armies = now.europe.armies_in(area);
        let armies = Vec::from_iter(armies.filter(|army| army.theatre() == region.theatre));
        map.places.push(Place::new(now, area, region, &armies));
        map.flags.extend(forces::flags(now, region, &armies));
    }
    Map::new(map.base, map.render().expect("a map writes only text"))
}

/// The areas that a changed scenario has added, or moved to another theatre.
pub fn undrawn(scenario: &Scenario) -> Areas {
    scenario.all_areas().filter(|area| {
        let mut theatres = scenario[area].theatres.iter();
        theatres.any(|&theatre| atlas::region(scenario, area, theatre).is_none())
    })
}
