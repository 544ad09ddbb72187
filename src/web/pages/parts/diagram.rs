//! A diagram as an `<svg>` element, in the page's own colours.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::drawing::diagram::{Counter, Diagram, ObstacleKind, Party, Shape};

const SQUARE: i32 = 24;
/// For the rows' numbers and the files' letters.
const MARGIN: i32 = 12;
const OBSTACLE: i32 = 10;

#[derive(Template)]
#[template(path = "parts/diagram.svg")]
pub struct DiagramSvg<'a> {
    diagram: &'a Diagram,
}

impl HtmlSafe for DiagramSvg<'_> {}

impl<'a> DiagramSvg<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        Self { diagram }
    }

    fn width(&self) -> i32 {
        i32::from(self.diagram.files) * SQUARE
    }

    fn height(&self) -> i32 {
        self.y(1) + SQUARE / 2
    }

    /// The middle of a row.
    fn y(&self, row: u8) -> i32 {
        let is_below = (self.diagram.obstacle).is_some_and(|it| row <= it.above_row);
        let rows_above = i32::from(self.diagram.rows) - i32::from(row);
        rows_above * SQUARE + SQUARE / 2 + i32::from(is_below) * OBSTACLE
    }

    fn middle(&self, square: &str) -> Option<(i32, i32)> {
        let (file, row) = self.diagram.locate(square)?;
        Some((i32::from(file) * SQUARE - SQUARE / 2, self.y(row)))
    }

    /// Path data that draws `sign` about the middle of each square.
    fn signs(&self, squares: &[String], sign: &str) -> String {
        let middles = squares.iter().filter_map(|it| self.middle(it));
        middles.map(|(x, y)| format!("M{x} {y}{sign}")).collect()
    }

    fn grid(&self) -> String {
        let (width, height) = (self.width(), self.height());
        let files = (1..self.diagram.files).map(|it| i32::from(it) * SQUARE);
        let rows = (1..self.diagram.rows).map(|it| self.y(it) - SQUARE / 2);
        (files.map(|x| format!("M{x} 0v{height}")))
            .chain(rows.map(|y| format!("M0 {y}h{width}")))
            .collect()
    }

    /// Its class, and path data.
    fn obstacle(&self) -> Option<(&'static str, String)> {
        let obstacle = self.diagram.obstacle?;
        let (class, start, each_square) = match obstacle.kind {
            ObstacleKind::River => ("river", "", "q6-4 12 0t12 0"),
            ObstacleKind::Slope => ("slope", "m0-4", "h3v8-8h6v5-5h6v8-8h6v5-5h3"),
            ObstacleKind::Wall => ("wall", "", "h3v4h6v-4h6v4h6v-4h3"),
        };
        let y = self.y(obstacle.above_row) - (SQUARE + OBSTACLE) / 2;
        let line = each_square.repeat(self.diagram.files.into());
        let back = match obstacle.kind {
            ObstacleKind::Wall => "v-4H0z",
            ObstacleKind::River | ObstacleKind::Slope => "",
        };
        Some((class, format!("M0 {y}{start}{line}{back}")))
    }

    /// Horse points toward the enemy, and foot has its pikes on that side.
    fn outlines(&self, party: &Party, faces_up: &bool) -> String {
        let outline = |counter: &Counter| {
            let (x, y) = self.middle(&counter.at)?;
            let shape = match (counter.shape, faces_up) {
                (Shape::Foot, true) => "m-10-7h3v-4 4h4.7v-4 4h4.6v-4 4h4.7v-4 4h3v16h-20z",
                (Shape::Foot, false) => "m-10 7h3v4-4h4.7v4-4h4.6v4-4h4.7v4-4h3v-16h-20z",
                (Shape::Horse, true) => "m0-11 10 7v13h-20v-13z",
                (Shape::Horse, false) => "m0 11 10-7v-13h-20v13z",
                (Shape::Gun, _) => "m-9.5 0a9.5 9.5 0 1 0 19 0 9.5 9.5 0 1 0-19 0z",
            };
            Some(format!("M{x} {y}{shape}"))
        };
        party.counters.iter().filter_map(outline).collect()
    }

    /// Each ends in a head that points up or down.
    fn arrows(&self, party: &Party, faces_up: &bool) -> String {
        let (lead, head) = match faces_up {
            true => (-SQUARE / 2, "m-5 6 5-6 5 6"),
            false => (SQUARE / 2, "m-5-6 5 6 5-6"),
        };
        let arrow = |squares: &[String; 3]| {
            let [from, bend, to] = squares.each_ref().map(|it| self.middle(it));
            let ((x, y), (bend_x, bend_y), (end_x, end_y)) = (from?, bend?, to?);
            let y = y + lead;
            Some(format!("M{x} {y}Q{bend_x} {bend_y} {end_x} {end_y}{head}"))
        };
        party.arrows.iter().filter_map(arrow).collect()
    }

    /// For those who cannot see it.
    fn description(&self) -> String {
        let parties = [&self.diagram.bottom, &self.diagram.top].into_iter();
        let sentences = parties.filter(|it| !it.counters.is_empty()).map(|party| {
            let counters = party.counters.iter();
            let counters = counters.map(|it| format!("{} at {}", it.label, it.at));
            format!(" {}: {}.", party.name, Vec::from_iter(counters).join(", "))
        });
        self.diagram.caption.clone() + &String::from_iter(sentences)
    }
}
