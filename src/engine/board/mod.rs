//! A board that a host brings: named places, a grid, and perhaps a picture under them.
//!
//! `file` is the TOML as written. A [`Board`] is that laid out in the units of a drawing.

pub mod file;
mod grid;
mod pictures;
mod projection;

use askama::Template;
use askama::filters::HtmlSafe;

use super::Digest;
use super::drawing::Point;
use file::{At, BoardFile};

pub use grid::{Grid, MAX_CELLS, MAX_CELLS_A_SIDE};
pub use pictures::Pictures;

/// The width and height of a board that has neither a picture nor a grid.
const BLANK: [f64; 2] = [4.0, 3.0];

/// The least and the most units on the longer side of a board without a grid.
const SIDE: (f64, f64) = (1400.0, 3600.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub picture: Option<Digest>,
    pub size: Point,
    pub grid: Option<Grid>,
    /// Where each named place is, in the order that they were given.
    pub places: Vec<Point>,
    /// Path data, with a line for each pair of places that are joined.
    joins: String,
}

/// What lies under the places and pieces: the picture or a blank sheet, the grid and the joins.
#[derive(Template)]
#[template(path = "drawing/ground.svg", escape = "html")]
pub struct Ground<'a> {
    board: &'a Board,
    pub picture: Option<String>,
}

impl HtmlSafe for Ground<'_> {}

impl Board {
    /// The sheet is made large enough for most `places` to be `room` units apart.
    pub fn new(
        file: &BoardFile,
        places: &[At],
        joins: &[(usize, usize)],
        room: f64,
    ) -> Result<Self, String> {
        let grid = file.grid.as_ref().map(toml::Spanned::get_ref);
        let natural = grid.map_or(BLANK, Grid::proportions);
        let [width, height] = file.size.map_or(natural, |size| size.0.map(f64::from));
        let shape = [width, height].map(|side| side / width.max(height));
        let side = match grid {
            Some(grid) => Grid::longer_side(grid, shape),
            None => (room / spacing(places, shape)).clamp(SIDE.0, SIDE.1),
        };
        let size = At([1.0, 1.0]).on(shape.map(|share| share * side));
        let places = Vec::from_iter(
            places
                .iter()
                .map(|at| at.on([size.x.into(), size.y.into()])),
        );
        let line = |&(from, to): &(usize, usize)| format!("M{} {}", places[from], places[to]);
        Ok(Self {
            picture: file.picture,
            grid: grid.map(|grid| Grid::new(grid, size)).transpose()?,
            joins: joins.iter().map(line).collect(),
            places,
            size,
        })
    }

    pub fn ground(&self, pictures: &Pictures) -> Ground<'_> {
        Ground {
            board: self,
            picture: pictures.address(self.picture),
        }
    }
}

/// The gap to the nearest neighbour that three places in four have, as a share of the longer side.
fn spacing(places: &[At], [width, height]: [f64; 2]) -> f64 {
    let gap = |At([x, y]): &At, At([u, v]): &At| ((x - u) * width).hypot((y - v) * height);
    let nearest = |at| {
        places
            .iter()
            .map(|other| gap(at, other))
            .filter(|&it| it > 0.0)
            .fold(1.0, f64::min)
    };
    let mut gaps = Vec::from_iter(places.iter().map(nearest));
    gaps.sort_by(f64::total_cmp);
    gaps.get(gaps.len() / 4).copied().unwrap_or(1.0)
}
