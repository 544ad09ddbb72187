//! The scores by turn as a line chart. `templates/hre/chart.svg` does the drawing.

use askama::Template;

use crate::engine::drawing::{Device, Point};
use crate::engine::list;
use crate::games::hre::board::{colour, device};
use crate::games::hre::scoring::Mean;
use crate::games::hre::{Power, Situation};

const LEFT: i32 = 46;
const RIGHT: i32 = 500;
const TOP: i32 = 84;
const FOOT: i32 = 360;
/// The least height between the arms at the ends of two lines.
const ARMS_PITCH: i32 = 23;
/// The most intervals that an axis is cut into.
const INTERVALS: i32 = 8;

#[derive(Template)]
#[template(path = "hre/chart.svg", escape = "html")]
struct Chart {
    turns: Vec<Tick>,
    scores: Vec<Tick>,
    curves: Vec<Curve>,
    means: Vec<MeanCurve>,
}

/// The mean of a player of several powers, in the colour of the dominant one.
struct MeanCurve {
    power: Power,
    name: String,
    points: Vec<Point>,
}

struct Tick {
    value: i32,
    at: i32,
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
    start: i32,
    end: i32,
}

impl Axis {
    /// Widened to round numbers.
    fn new(least: i32, most: i32, [start, end]: [i32; 2]) -> Self {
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

    fn at(&self, value: f32) -> i32 {
        let share = (value - self.least as f32) / (self.most - self.least) as f32;
        (self.start as f32 + share * (self.end - self.start) as f32).round() as i32
    }

    fn ticks(&self) -> Vec<Tick> {
        let values = (self.least..=self.most).step_by(self.step as usize);
        values
            .map(|value| Tick {
                value,
                at: self.at(value as f32),
            })
            .collect()
    }
}

/// `None` until a turn has ended.
pub fn chart(now: Situation) -> Option<String> {
    let results = &now.realm.results.scores;
    let (first, last) = (results.first()?.0 as i32, results.last()?.0 as i32);
    let scores = results
        .iter()
        .flat_map(|(_, scores)| scores.values().copied());
    let across = Axis::new(first, last, [LEFT, RIGHT]);
    let up = Axis::new(scores.clone().min()?.min(0), scores.max()?, [FOOT, TOP]);
    let curve = |power| {
        let points = results
            .iter()
            .map(|(turn, scores)| Point::new(across.at(*turn as f32), up.at(scores[power] as f32)));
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
    let players = now
        .scenario
        .seating
        .each()
        .filter(|powers| powers.len() > 1);
    let means = players.map(|powers| {
        let points = results.iter().map(|(turn, scores)| {
            let mean = Mean::of(powers, |power| scores[power]);
            Point::new(across.at(*turn as f32), up.at(mean.value()))
        });
        MeanCurve {
            power: powers[0],
            name: list(powers.iter().map(|power| power.name()), "and"),
            points: points.collect(),
        }
    });
    Some(
        Chart {
            turns: across.ticks(),
            scores: up.ticks(),
            curves,
            means: means.collect(),
        }
        .to_string(),
    )
}

/// Pushes arms down until none overlap, and then up until all are above the foot.
fn spread(curves: &mut [Curve]) {
    curves.sort_by_key(|curve| curve.arms.y);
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
