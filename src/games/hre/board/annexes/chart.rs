//! The scores by turn as a line chart. `templates/hre/chart.svg` does the drawing.

use askama::Template;

use crate::engine::SeatInfo;
use crate::engine::drawing::Point;
use crate::games::hre::board::{colour, device};
use crate::games::hre::{Power, Situation};

const LEFT: f32 = 46.0;
const RIGHT: f32 = 500.0;
const TOP: f32 = 84.0;
const FOOT: f32 = 360.0;
/// The least height between the arms at the ends of two lines.
const ARMS_PITCH: f32 = 23.0;
/// The most intervals that an axis is cut into.
const INTERVALS: i32 = 8;

#[derive(Template)]
#[template(path = "hre/chart.svg", escape = "html")]
struct Chart {
    turns: Vec<Tick>,
    scores: Vec<Tick>,
    curves: Vec<Curve>,
}

struct Tick {
    value: i32,
    at: f32,
}

struct Curve {
    power: Power,
    points: Vec<Point>,
    /// Where its arms stand, beside the last point and clear of the others'.
    arms: Point,
}

/// Values from `least` to `most`, spread from `start` to `end`.
struct Axis {
    least: i32,
    most: i32,
    step: i32,
    start: f32,
    end: f32,
}

impl Axis {
    /// Widened to round numbers.
    fn new(least: i32, most: i32, [start, end]: [f32; 2]) -> Self {
        let mut steps = (0..8).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_i32.pow(zeros)));
        let step = steps
            .find(|step| step * INTERVALS >= most - least)
            .unwrap_or(most - least);
        let least = least - least.rem_euclid(step);
        let most = (most + (-most).rem_euclid(step)).max(least + step);
        Self {
            least,
            most,
            step,
            start,
            end,
        }
    }

    fn at(&self, value: i32) -> f32 {
        let share = (value - self.least) as f32 / (self.most - self.least) as f32;
        (self.start + share * (self.end - self.start)).round()
    }

    fn ticks(&self) -> Vec<Tick> {
        let values = (self.least..=self.most).step_by(self.step as usize);
        values
            .map(|value| Tick {
                value,
                at: self.at(value),
            })
            .collect()
    }
}

/// `None` until a turn has ended.
pub fn chart(now: Situation) -> Option<String> {
    let annals = &now.realm.annals.scores;
    let (first, last) = (annals.first()?.0 as i32, annals.last()?.0 as i32);
    let scores = annals
        .iter()
        .flat_map(|(_, scores)| scores.values().copied());
    let across = Axis::new(first, last, [LEFT, RIGHT]);
    let up = Axis::new(scores.clone().min()?.min(0), scores.max()?, [FOOT, TOP]);
    let curve = |power| {
        let points = annals
            .iter()
            .map(|(turn, scores)| Point::new(across.at(*turn as i32), up.at(scores[power])));
        let points = Vec::from_iter(points);
        let arms = points.last()?.moved(30.0, 0.0);
        Some(Curve {
            power,
            points,
            arms,
        })
    };
    let mut curves = Vec::from_iter(Power::ALL.into_iter().filter_map(curve));
    spread(&mut curves);
    Some(
        Chart {
            turns: across.ticks(),
            scores: up.ticks(),
            curves,
        }
        .to_string(),
    )
}

/// Pushes arms down until none overlap, and then up until all are above the foot.
fn spread(curves: &mut [Curve]) {
    curves.sort_by(|one, other| one.arms.y.total_cmp(&other.arms.y));
    let mut highest = TOP;
    for curve in curves.iter_mut() {
        curve.arms.y = curve.arms.y.max(highest);
        highest = curve.arms.y + ARMS_PITCH;
    }
    let mut lowest = FOOT;
    for curve in curves.iter_mut().rev() {
        curve.arms.y = curve.arms.y.min(lowest);
        lowest = curve.arms.y - ARMS_PITCH;
    }
}

/// The shape of a power's points.
fn mark(power: Power) -> &'static str {
    match power {
        Power::Austria => "M-5 0a5 5 0 1 0 10 0A5 5 0 1 0-5 0",
        Power::Spain => "M-4.5-4.5h9v9h-9z",
        Power::Bavaria => "M0-7 6 0 0 7-6 0z",
        Power::France => "M0-7 6.5 5h-13z",
        Power::Sweden => "M-2-6h4v4h4v4H2v4h-4V2h-4v-4h4z",
        Power::Palatine => "M0 7 6.5-5h-13z",
    }
}
