//! A grid of hexes or squares: its cells' names, and where each lies on the sheet.

use std::fmt::Write;

use serde_json::json;

use super::file::{At, Cells, GridFile, Naming};
use super::projection::{Projection, Xy, is_convex};
use crate::engine::drawing::Point;

pub const MAX_CELLS_A_SIDE: u32 = 200;
pub const MAX_CELLS: u32 = 10_000;

/// From the middle of a cell to that of the next, in the units of the drawing.
const PITCH: f64 = 100.0;
/// The least and the most units on the longer side of the sheet.
const SIDE: (f64, f64) = (400.0, 24_000.0);
/// Between two columns of hexes, as a share of the pitch.
const NARROW: f64 = 0.866_025;
/// Round a grid that fills its sheet, in cells.
const MARGIN: f64 = 0.75;
/// How many times further from the camera one corner can be than another.
const MOST_SLANT: f64 = 3.0;
/// A larger grid has only some of its names printed.
const MOST_LABELS: u32 = 400;

/// A column and a row, each from 0.
type Cell = [u32; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    cells: Cells,
    /// What each column adds to a cell's name, and what each row.
    names: [Vec<String>; 2],
    row_first: bool,
    /// From the flat grid, whose pitch is 1, to the sheet.
    projection: Projection,
    /// Path data with every edge once. It is the same in every position.
    pub lines: String,
}

impl Cells {
    /// From one column to the next, and from one row to the next.
    fn step(self) -> Xy {
        match self {
            Self::Square => [1.0, 1.0],
            Self::HexDown | Self::HexUp => [NARROW, 1.0],
            Self::HexRight | Self::HexLeft => [1.0, NARROW],
        }
    }

    /// How far across every second row is set, and how far down every second column.
    fn stagger(self) -> Xy {
        match self {
            Self::Square => [0.0, 0.0],
            Self::HexDown => [0.0, 0.5],
            Self::HexUp => [0.0, -0.5],
            Self::HexRight => [0.5, 0.0],
            Self::HexLeft => [-0.5, 0.0],
        }
    }

    fn middle(self, [column, row]: Cell) -> Xy {
        let ([across, down], [right, lower]) = (self.step(), self.stagger());
        [
            f64::from(column) * across + f64::from(row % 2) * right,
            f64::from(row) * down + f64::from(column % 2) * lower,
        ]
    }

    /// A cell's corners about its middle, in order.
    fn outline(self) -> Vec<Xy> {
        let (far, near) = (0.5 / NARROW, 0.25 / NARROW);
        let hex = [
            [-near, -0.5],
            [near, -0.5],
            [far, 0.0],
            [near, 0.5],
            [-near, 0.5],
            [-far, 0.0],
        ];
        match self {
            Self::Square => vec![[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
            Self::HexDown | Self::HexUp => hex.to_vec(),
            Self::HexRight | Self::HexLeft => hex.map(|[x, y]| [y, x]).to_vec(),
        }
    }
}

impl GridFile {
    fn corner_cells(&self) -> [Cell; 4] {
        let [right, bottom] = [self.columns, self.rows].map(|count| count.saturating_sub(1));
        [[0, 0], [right, 0], [right, bottom], [0, bottom]]
    }

    /// The top left and the bottom right of the flat grid, with its margin.
    fn bounds(&self) -> [Xy; 2] {
        let (step, stagger, last) = (
            self.cells.step(),
            self.cells.stagger(),
            self.corner_cells()[2],
        );
        [
            stagger.map(|shift| shift.min(0.0) - MARGIN),
            [0, 1].map(|axis| f64::from(last[axis]) * step[axis] + stagger[axis].max(0.0) + MARGIN),
        ]
    }

    /// As written or, if they are left out, so that the grid fills the sheet.
    pub fn corners(&self) -> [At; 4] {
        let [from, to] = self.bounds();
        let share =
            |point: Xy| At([0, 1].map(|axis| (point[axis] - from[axis]) / (to[axis] - from[axis])));
        self.corners.unwrap_or_else(|| {
            self.corner_cells()
                .map(|cell| share(self.cells.middle(cell)))
        })
    }
}

impl Grid {
    pub(super) fn proportions(file: &GridFile) -> Xy {
        let [from, to] = file.bounds();
        [to[0] - from[0], to[1] - from[1]]
    }

    /// The units on the longer side of a sheet of this shape, for the cells to have their pitch.
    pub(super) fn longer_side(file: &GridFile, [width, height]: Xy) -> f64 {
        let perimeter = |corners: [Xy; 4]| -> f64 {
            let side = |first: usize| {
                let ([x, y], [u, v]) = (corners[first], corners[(first + 1) % 4]);
                (x - u).hypot(y - v)
            };
            (0..4).map(side).sum()
        };
        let flat = perimeter(file.corner_cells().map(|cell| file.cells.middle(cell)));
        let seen = perimeter(file.corners().map(|At([x, y])| [x * width, y * height]));
        (PITCH * flat / seen.max(f64::EPSILON)).clamp(SIDE.0, SIDE.1)
    }

    pub(super) fn new(file: &GridFile, size: Point) -> Result<Self, String> {
        let fits = |count| (2..=MAX_CELLS_A_SIDE).contains(&count);
        if !fits(file.columns) || !fits(file.rows) || file.columns * file.rows > MAX_CELLS {
            return Err(format!(
                "a grid has 2 to {MAX_CELLS_A_SIDE} columns and rows, and at most {MAX_CELLS} cells"
            ));
        }
        let seen = file
            .corners()
            .map(|At([x, y])| [x * f64::from(size.x), y * f64::from(size.y)]);
        if !is_convex(seen) {
            return Err("the grid's corners must run clockwise from its first cell, and none can be turned inward".into());
        }
        let projection = Projection::between(
            file.corner_cells().map(|cell| file.cells.middle(cell)),
            seen,
        );
        let [[left, top], [right, bottom]] = file.bounds();
        let depths = [[left, top], [right, top], [right, bottom], [left, bottom]]
            .map(|it| projection.depth(it));
        if !depths.iter().all(|far| {
            depths
                .iter()
                .all(|near| (0.0..=MOST_SLANT).contains(&(far / near)))
        }) {
            return Err(
                "the grid is too slanted: check its corners, or photograph the board from above"
                    .into(),
            );
        }
        let mut grid = Self {
            cells: file.cells,
            names: names(file),
            row_first: matches!(file.names, Naming::RowColumn | Naming::LetteredRow),
            projection,
            lines: String::new(),
        };
        grid.lines = grid.draw();
        Ok(grid)
    }

    /// The name and the middle of the cell that is typed so, in any case and with any spaces.
    pub fn find(&self, typed: &str) -> Option<(String, Point)> {
        let typed = typed.to_ascii_uppercase().replace([' ', '.'], "");
        let [first, second] = if self.row_first { [1, 0] } else { [0, 1] };
        self.names[first].iter().zip(0..).find_map(|(name, one)| {
            let rest = typed.strip_prefix(name)?;
            let other = self.names[second].iter().position(|it| it == rest)? as u32;
            let cell = if self.row_first {
                [other, one]
            } else {
                [one, other]
            };
            Some((self.name(cell), self.point(cell, [0.0, 0.0])))
        })
    }

    /// The names of its first cell and its last.
    pub fn range(&self) -> [String; 2] {
        [[0, 0], self.counts().map(|count| count - 1)].map(|cell| self.name(cell))
    }

    /// The names that are printed, each at the head of its cell.
    pub fn labels(&self) -> Vec<(String, Point)> {
        let [columns, rows] = self.counts();
        let few = |every: &u32| columns.div_ceil(*every) * rows.div_ceil(*every) <= MOST_LABELS;
        let every = (1..).find(few).unwrap_or(1);
        let printed = self
            .all()
            .filter(|cell| cell.iter().all(|index| index % every == 0));
        printed
            .map(|cell| (self.name(cell), self.point(cell, [0.0, -0.26])))
            .collect()
    }

    /// What a page's script needs to name the cell under a pointer, as JSON.
    pub fn lookup(&self) -> String {
        let lookup = json!({
            "flatten": self.projection.inverse().0,
            "step": self.cells.step(),
            "stagger": self.cells.stagger(),
            "names": self.names,
            "rowFirst": self.row_first,
        });
        lookup.to_string()
    }

    fn counts(&self) -> [u32; 2] {
        self.names.each_ref().map(|names| names.len() as u32)
    }

    fn all(&self) -> impl Iterator<Item = Cell> {
        let [columns, rows] = self.counts();
        (0..columns).flat_map(move |column| (0..rows).map(move |row| [column, row]))
    }

    fn name(&self, [column, row]: Cell) -> String {
        let (column, row) = (
            &self.names[0][column as usize],
            &self.names[1][row as usize],
        );
        if self.row_first {
            format!("{row}{column}")
        } else {
            format!("{column}{row}")
        }
    }

    fn point(&self, cell: Cell, [across, down]: Xy) -> Point {
        let [x, y] = self.cells.middle(cell);
        Point::nearest(self.projection.apply([x + across, y + down]))
    }

    /// A cell draws half of its outline and its neighbours the rest, unless it is at the edge.
    fn draw(&self) -> String {
        let (outline, counts, mut lines) = (self.cells.outline(), self.counts(), String::new());
        for cell in self.all() {
            let is_inner = [0, 1]
                .iter()
                .all(|&axis| (1..counts[axis] - 1).contains(&cell[axis]));
            let edges = if is_inner {
                outline.len() / 2
            } else {
                outline.len()
            };
            let mut pen = self.point(cell, outline[0]);
            write!(lines, "M{pen}l").expect("a string takes any text");
            for &corner in outline.iter().cycle().skip(1).take(edges) {
                let next = self.point(cell, corner);
                write!(lines, " {} {}", next.x - pen.x, next.y - pen.y)
                    .expect("a string takes any text");
                pen = next;
            }
        }
        lines
    }
}

fn names(file: &GridFile) -> [Vec<String>; 2] {
    let (first, counts) = (
        file.first.unwrap_or([1, 1]).map(u32::from),
        [file.columns, file.rows],
    );
    [0, 1].map(|axis| {
        let numbers = first[axis]..first[axis] + counts[axis];
        let digits = if numbers.end > 100 { 3 } else { 2 };
        let name = |number: u32| match (file.names, axis) {
            // After Z come AA and BB, as on printed maps.
            (Naming::LetteredColumn, 0) | (Naming::LetteredRow, 1) => {
                let index = (number - u32::from(first[axis] > 0)) as usize;
                char::from(b'A' + (index % 26) as u8)
                    .to_string()
                    .repeat(1 + index / 26)
            }
            (Naming::LetteredColumn | Naming::LetteredRow, _) => number.to_string(),
            (Naming::ColumnRow | Naming::RowColumn, _) => format!("{number:0digits$}"),
        };
        numbers.map(name).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(text: &str) -> Result<Grid, String> {
        Grid::new(&toml::from_str(text).unwrap(), Point::new(1000, 1000))
    }

    #[test]
    fn a_cell_is_found_by_its_name_however_the_grid_is_numbered() {
        for (names, typed, name) in [
            ("0304", "03.04", "0304"),
            ("0403", "0403", "0403"),
            ("C4", "c 4", "C4"),
            ("D3", "d3", "D3"),
        ] {
            let corners = "[[0, 0], [1, 0], [1, 1], [0, 1]]";
            let text = format!(
                "cells = 'square'\ncolumns = 11\nrows = 21\nnames = '{names}'\ncorners = {corners}"
            );
            assert_eq!(
                grid(&text).unwrap().find(typed),
                Some((name.into(), Point::new(200, 150)))
            );
        }
        let wide = grid("cells = 'hex-up'\ncolumns = 120\nrows = 9\nfirst = [1, 0]").unwrap();
        assert_eq!(wide.range(), ["00100", "12008"]);
        assert_eq!(wide.find("12009"), None);
        let lettered = grid("cells = 'hex-left'\ncolumns = 12\nrows = 28\nnames = 'D3'").unwrap();
        assert_eq!(lettered.range(), ["A1", "BB12"]);
    }

    #[test]
    fn the_middle_of_a_slanted_board_is_where_its_diagonals_cross() {
        let corners = "[[0.25, 0], [0.75, 0], [1, 0.9], [0, 0.9]]";
        let slanted = grid(&format!(
            "cells = 'square'\ncolumns = 21\nrows = 21\ncorners = {corners}"
        ))
        .unwrap();
        let at = |name| slanted.find(name).unwrap().1;
        assert_eq!(
            [at("0101"), at("2121"), at("1111")],
            [(250, 0), (1000, 900), (500, 300)].map(|(x, y)| Point::new(x, y))
        );
    }

    #[test]
    fn a_grid_that_is_vast_twisted_or_edge_on_is_refused() {
        for (rest, cause) in [
            ("columns = 101\nrows = 100", "at most 10000 cells"),
            ("columns = 4000000000\nrows = 4000000000", "2 to 200"),
            ("columns = 1\nrows = 0", "2 to 200"),
            (
                "columns = 9\nrows = 9\ncorners = [[0, 0], [1, 1], [1, 0], [0, 1]]",
                "clockwise",
            ),
            (
                "columns = 9\nrows = 9\ncorners = [[0, 0], [0, 0], [0, 0], [0, 0]]",
                "clockwise",
            ),
            (
                "columns = 9\nrows = 9\ncorners = [[0.49, 0], [0.51, 0], [1, 1], [0, 1]]",
                "slanted",
            ),
        ] {
            assert!(
                grid(&format!("cells = 'hex-down'\n{rest}"))
                    .unwrap_err()
                    .contains(cause),
                "{rest}"
            );
        }
    }
}
