//! A line chart of each seat's chance of winning.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::drawing::Device;
use crate::engine::{Forecast, SeatInfo};

const LEFT: f64 = 46.0;
const RIGHT: f64 = 372.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 236.0;
/// The room that a shield takes at the end of its line.
const SHIELD: f64 = 19.0;
/// So that lines can be told apart without their colours.
const DASHES: [&str; 3] = ["none", "7 3", "2 4"];

#[derive(Template)]
#[template(path = "parts/chart.svg")]
pub struct ChanceChart<'a> {
    /// Each place on the horizontal axis that is named.
    ticks: Vec<(f64, &'a str)>,
    lines: Vec<Line<'a>>,
}

impl HtmlSafe for ChanceChart<'_> {}

struct Line<'a> {
    info: &'a SeatInfo,
    dashes: &'static str,
    points: Vec<(f64, f64)>,
    /// The height of its shield, which may be moved clear of others.
    shield: f64,
}

impl<'a> ChanceChart<'a> {
    /// `moments` each have a short label. `None` if the chances are hidden, or there is no line to draw.
    pub fn new(seats: &'a [SeatInfo], moments: &[(&'a str, &Forecast)]) -> Option<Self> {
        let last = moments.len().checked_sub(1).filter(|&last| last > 0)?;
        let across = |index: usize| (LEFT + (RIGHT - LEFT) * index as f64 / last as f64).round();
        let line = |(info, dashes): (&'a SeatInfo, &'static str)| {
            let point = |(index, (_, forecast)): (usize, &(&str, &Forecast))| {
                Some((across(index), height(forecast.of(info.seat)?.chance?)))
            };
            let points: Vec<_> = moments
                .iter()
                .enumerate()
                .map(point)
                .collect::<Option<_>>()?;
            Some(Line {
                info,
                dashes,
                shield: points[last].1,
                points,
            })
        };
        let lines = seats.iter().zip(DASHES.into_iter().cycle()).map(line);
        let mut lines: Vec<_> = lines.collect::<Option<_>>()?;
        spread_shields(&mut lines);
        let named = moments.iter().enumerate().rev().step_by(last.div_ceil(8));
        let ticks = named
            .map(|(index, (label, _))| (across(index), *label))
            .collect();
        Some(Self { ticks, lines })
    }
}

fn height(chance: f64) -> f64 {
    (BOTTOM - (BOTTOM - TOP) * chance).round()
}

/// Pushes them down until none overlap, and back up until all fit.
fn spread_shields(lines: &mut [Line]) {
    lines.sort_by(|one, other| one.shield.total_cmp(&other.shield));
    let mut free = TOP;
    for line in lines.iter_mut() {
        line.shield = line.shield.max(free);
        free = line.shield + SHIELD;
    }
    free = BOTTOM;
    for line in lines.iter_mut().rev() {
        line.shield = line.shield.min(free);
        free = line.shield - SHIELD;
    }
}
