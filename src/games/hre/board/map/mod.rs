//! Lays a position out on the sheet. `templates/hre/map.svg` does the drawing.

mod atlas;
mod base;
mod cities;
mod colouring;
mod forces;
mod labels;
mod shape;

use askama::Template;

pub use self::atlas::is_drawn;
pub use self::base::base_map;
use self::cities::CityMark;
use self::colouring::{FAITHS, Layer, tint};
use self::forces::{Arrow, Badge, Counter};
use self::labels::Labels;
use self::shape::Shape;
use super::heraldry::colour;
use super::stack::{occupied, stacks};
use crate::engine::drawing::{BaseMap, Map};
use crate::games::hre::{Faith, Power, View};

pub const LAYERS: &[(&str, &str)] = &[("holder", "Holders"), ("religion", "Religion")];

#[derive(Template)]
#[template(path = "hre/map.svg", escape = "html")]
struct Sheet {
    base: &'static BaseMap,
    layer: Layer,
    year: u32,
    emperor: Option<Power>,
    seas: Vec<Shape>,
    provinces: Vec<Shape>,
    /// Unless the base map's will do.
    labels: Option<Labels<'static>>,
    sieges: Vec<CityMark>,
    takings: Vec<CityMark>,
    counters: Vec<Counter>,
    arrows: Vec<Arrow>,
}

pub fn map(view: &View) -> Map {
    draw(view, Layer::Holder)
}

pub fn map_layer(view: &View, layer: &str) -> Option<Map> {
    match layer {
        "holder" => Some(draw(view, Layer::Holder)),
        "religion" => Some(draw(view, Layer::Religion)),
        _ => None,
    }
}

fn draw(view: &View, layer: Layer) -> Map {
    let now = view.situation();
    let mut map = Sheet {
        base: base_map(),
        layer,
        year: now.scenario.calendar.year(now.realm.turn),
        emperor: now.emperor(),
        seas: Vec::new(),
        provinces: Vec::new(),
        labels: Labels::own(now.scenario, base_map().address()),
        sieges: Vec::new(),
        takings: Vec::new(),
        counters: Vec::new(),
        arrows: forces::arrows(now),
    };
    let occupied = occupied(now);
    for (place, info) in now.scenario.places.iter() {
        let Some(region) = atlas::region(now.scenario, place) else {
            continue;
        };
        let shapes = if info.is_sea {
            &mut map.seas
        } else {
            &mut map.provinces
        };
        let stacks = match occupied.contains(place) {
            true => stacks(now, place),
            false => Vec::new(),
        };
        shapes.push(Shape::new(now, place, &stacks, region, layer));
        for (site, fort) in cities::sites(now.scenario, place, region) {
            map.sieges.extend(cities::siege(now, site, fort));
            map.takings.extend(cities::taking(now, site, fort));
        }
        map.counters.extend(forces::counters(now, &stacks, region));
    }
    Map::new(map.base, map.render().expect("a map writes only text"))
}
