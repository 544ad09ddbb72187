//! The `[board]` of a scenario or a pack, as it is written.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::engine::Digest;
use crate::engine::drawing::Point;

/// The most times that a board is as wide as it is high, or the other way.
pub const MOST_OBLONG: u32 = 10;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardFile {
    #[serde(default, deserialize_with = "picture")]
    pub picture: Option<Digest>,
    pub size: Option<Size>,
    pub grid: Option<Spanned<GridFile>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GridFile {
    pub cells: Cells,
    pub columns: u32,
    pub rows: u32,
    #[serde(default)]
    pub names: Naming,
    /// The numbers of the first column and the first row.
    pub first: Option<[u8; 2]>,
    /// The middles of the corner cells, clockwise from the top left.
    pub corners: Option<[At; 4]>,
}

/// A grid of hexes is known by the way in which every second column or row is set off.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cells {
    Square,
    HexDown,
    HexUp,
    HexRight,
    HexLeft,
}

/// How the cell in the third column and the fourth row is named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Naming {
    #[default]
    #[serde(rename = "0304")]
    ColumnRow,
    #[serde(rename = "0403")]
    RowColumn,
    #[serde(rename = "C4")]
    LetteredColumn,
    #[serde(rename = "D3")]
    LetteredRow,
}

/// A point, as shares of the width and the height.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct At(pub [f64; 2]);

/// A width and a height, of which only the proportion counts.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[u32; 2]")]
pub struct Size(pub [u32; 2]);

pub fn picture<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Digest>, D::Error> {
    let unlike = |_| {
        D::Error::custom(
            "this must be the hash of a picture, which the library's editor writes when you upload one",
        )
    };
    Digest::deserialize(deserializer).map(Some).map_err(unlike)
}

impl At {
    pub fn on(self, [width, height]: [f64; 2]) -> Point {
        Point::nearest([self.0[0] * width, self.0[1] * height])
    }
}

impl TryFrom<Vec<f64>> for At {
    type Error = &'static str;

    fn try_from(shares: Vec<f64>) -> Result<Self, Self::Error> {
        match shares[..] {
            [x, y] if shares.iter().all(|share| (0.0..=1.0).contains(share)) => Ok(Self([x, y])),
            _ => Err("a point is [x, y], as shares of the width and height from 0 to 1"),
        }
    }
}

impl TryFrom<[u32; 2]> for Size {
    type Error = String;

    fn try_from([width, height]: [u32; 2]) -> Result<Self, String> {
        let (short, long) = (width.min(height), width.max(height));
        if short == 0 || long > short.saturating_mul(MOST_OBLONG) {
            return Err(format!(
                "a board's longer side can be at most {MOST_OBLONG} times its shorter"
            ));
        }
        Ok(Self([width, height]))
    }
}
