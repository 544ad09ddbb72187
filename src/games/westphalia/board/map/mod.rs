//! Lays a position out on the sheet. `templates/westphalia/map.svg` does the drawing, or
//! `own_map.svg` on a host's board.

mod atlas;
mod base;
mod forces;
mod place;

use askama::Template;

pub use self::base::base_map;
use self::forces::{Arrow, Flag, Fleet};
use self::place::Place;
use super::colour;
use crate::engine::board::{Ground, Pictures};
use crate::engine::drawing::{BaseMap, Map, Point};
use crate::games::westphalia::{Army, Power, View};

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

#[derive(Template)]
#[template(path = "westphalia/own_map.svg", escape = "html")]
struct OwnSheet<'a> {
    sheet: Sheet,
    size: Point,
    ground: Ground<'a>,
}

pub fn map(view: &View, pictures: &Pictures) -> Map {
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
    let board = now.scenario.board.as_ref();
    for (area, region) in atlas::regions(now.scenario) {
        let is_here = |army: &Army| board.is_some() || army.theatre() == region.theatre;
        let armies = Vec::from_iter(now.europe.armies_in(area).filter(is_here));
        map.places.push(Place::new(now, area, &region, &armies));
        map.flags.extend(forces::flags(now, &region, &armies));
    }
    let svg = match board {
        Some(board) => OwnSheet {
            sheet: map,
            size: board.size,
            ground: board.ground(pictures),
        }
        .render(),
        None => map.render(),
    };
    Map::new(base_map(), svg.expect("a map writes only text"))
}
