//! Armies, their last moves, and the Dutch fleet.

use super::atlas::{self, Region};
use crate::engine::count;
use crate::engine::drawing::{self, Pen, Point};
use crate::games::westphalia::{Army, Power, Situation};

const FLAG_PITCH: [f32; 2] = [98.0, 54.0];
const PEN: Pen = Pen {
    scale: 1.0,
    margin: 0.34,
};
const ANCHORAGE: Point = Point::new(192, 200);
const SHIP_PITCH: [f32; 2] = [64.0, 56.0];
/// As many as the North Sea has room for. The caption gives the true number.
const SHIPS_DRAWN: u32 = 6;

pub struct Flag {
    pub at: Point,
    pub scale: f32,
    pub power: Power,
    pub units: u32,
    pub active: bool,
}

pub struct Arrow {
    pub outline: String,
    pub power: Power,
}

pub struct Fleet {
    pub ships: Vec<Point>,
    pub caption: String,
}

pub fn flags(now: Situation, region: &Region, armies: &[Army]) -> Vec<Flag> {
    // Armies that share an area are drawn smaller, to stay near it. Three meet only in a battle.
    let scale = match armies.len() {
        1 => 1.0,
        2 => 0.8,
        _ => 0.7,
    };
    let pitch = FLAG_PITCH.map(|length| length * scale);
    let flag = |(at, &army): (Point, &Army)| Flag {
        at,
        scale,
        power: army.power(),
        units: now.size(army),
        active: now.europe.step.active() == Some(army),
    };
    let places = region.camp.rows(armies.len(), 3, pitch);
    places.zip(armies).map(flag).collect()
}

pub fn arrows(now: Situation) -> Vec<Arrow> {
    let mut steps = Vec::new();
    let mut arrows = Vec::new();
    for army in Army::ALL {
        let centre = |area| atlas::centre(now.scenario, area, army.theatre());
        for (&from, &to) in now.europe.paths[army]
            .iter()
            .zip(now.europe.paths[army].iter().skip(1))
        {
            let step = (from, to);
            let (Some(from), Some(to)) = (centre(from), centre(to)) else {
                continue;
            };
            if from == to || steps.contains(&(step, army)) {
                continue;
            }
            let lane = steps.iter().filter(|(other, _)| *other == step).count();
            steps.push((step, army));
            arrows.push(Arrow {
                outline: drawing::arrow(from, to, lane, PEN),
                power: army.power(),
            });
        }
    }
    arrows
}

pub fn fleet(now: Situation) -> Fleet {
    let drawn = now.europe.ships.min(SHIPS_DRAWN) as usize;
    Fleet {
        ships: ANCHORAGE.rows(drawn, 3, SHIP_PITCH).collect(),
        caption: match now.europe.ships {
            0 => "No Dutch ships".to_owned(),
            ships => count(ships, "Dutch ship"),
        },
    }
}
