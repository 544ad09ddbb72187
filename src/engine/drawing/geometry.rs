//! Points on the sheet, rows of them, and the outline of an arrow.

use std::fmt;

use serde::Deserialize;

/// In whole units, which keeps the drawing short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn nearest([x, y]: [f64; 2]) -> Self {
        Self::new(x.round() as i32, y.round() as i32)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        let along = |from: i32, by: f32| (from as f32 + by).round() as i32;
        Self::new(along(self.x, x), along(self.y, y))
    }

    /// `count` places in centred rows of at most `per_row`, the first row about this point.
    /// They are `pitch` apart, across and down.
    pub fn rows(self, count: usize, per_row: usize, pitch: [f32; 2]) -> impl Iterator<Item = Self> {
        let [across, down] = pitch;
        (0..count).map(move |index| {
            let (row, column) = (index / per_row, index % per_row);
            let in_row = per_row.min(count - row * per_row);
            let from_middle = column as f32 - (in_row - 1) as f32 / 2.0;
            self.moved(from_middle * across, row as f32 * down)
        })
    }
}

/// As SVG writes a pair.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// The proportions of a map's arrows.
#[derive(Clone, Copy)]
pub struct Pen {
    /// At 1, a head is 24 units long.
    pub scale: f32,
    /// The most of a step that is left bare at each end, as a share of it.
    pub margin: f32,
}

/// A tapering arrow that stops short of the markers at both ends.
///
/// It keeps to its own left, so that a march and its return lie side by side. Each further
/// army on the same road takes the next `lane`.
pub fn arrow(from: Point, to: Point, lane: usize, Pen { scale, margin }: Pen) -> String {
    const LANE: f32 = 20.0;
    const HEAD: f32 = 24.0;
    let (dx, dy) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
    let length = dx.hypot(dy).max(1.0);
    let (dx, dy) = (dx / length * scale, dy / length * scale);
    let length = length / scale;
    let at = |along: f32, left: f32| {
        let left = left + lane as f32 * LANE;
        from.moved(dx * along + dy * left, dy * along - dx * left)
    };
    let clearance = (length * margin).min(64.0 + 16.0 * dx.abs() / scale);
    let (tail, tip) = (clearance, length - clearance);
    let (neck, bow) = (tip - HEAD, 14.0 + (tip - tail) * 0.1);
    let middle = tail.midpoint(neck);
    format!(
        "M{}Q{} {}L{} {} {} {}Q{} {}z",
        at(tail, 10.0),
        at(middle, bow + 4.0),
        at(neck, 18.0),
        at(neck + 2.0, 27.0),
        at(tip, 8.0),
        at(neck - 3.0, -2.0),
        at(neck - 1.0, 7.0),
        at(middle, bow - 4.0),
        at(tail, 7.0),
    )
}
