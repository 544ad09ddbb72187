//! The boxes of the field (rule 13.2), which are squares here since Rust has a `Box`.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use crate::games::hre::war::Side;

pub const FILES: u8 = 9;
pub const ROWS: u8 = 7;
pub const SQUARES: usize = (FILES * ROWS) as usize;

/// Named as in chess, from `a1` at the attacker's left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square(u8);

/// So many files to the right, and rows toward the defender's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(i8, i8);

/// A set with a bit for each square, so that the odds can fight hundreds of battles for one form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares(u64);

impl Square {
    /// Both count from 0.
    pub fn new(file: u8, row: u8) -> Self {
        Self(row * FILES + file)
    }

    /// `depth` counts rows from the edge of `side`.
    pub fn of(side: Side, file: u8, depth: u8) -> Self {
        match side {
            Side::Attacker => Self::new(file, depth),
            Side::Defender => Self::new(file, ROWS - 1 - depth),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let &[file, row] = name.as_bytes() else {
            return None;
        };
        let (file, row) = (file.checked_sub(b'a')?, row.checked_sub(b'1')?);
        (file < FILES && row < ROWS).then(|| Self::new(file, row))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn file(self) -> u8 {
        self.0 % FILES
    }

    pub fn row(self) -> u8 {
        self.0 / FILES
    }

    pub fn toward(self, other: Self) -> Direction {
        let sign = |from: u8, to: u8| to.cmp(&from) as i8;
        Direction(
            sign(self.file(), other.file()),
            sign(self.row(), other.row()),
        )
    }

    pub fn neighbours(self) -> Squares {
        Squares::one(self).and_neighbours().without(self)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.row() + 1)
    }
}

impl Direction {
    pub fn forward(side: Side) -> Self {
        Self(0, if side == Side::Attacker { 1 } else { -1 })
    }

    /// Whether the two are less than a right angle apart.
    pub fn is_near(self, other: Self) -> bool {
        self.0 * other.0 + self.1 * other.1 > 0
    }

    /// 0 for the same direction, and more the further it is turned.
    pub fn turn_to(self, other: Self) -> u8 {
        self.0.abs_diff(other.0) + self.1.abs_diff(other.1)
    }
}

impl Squares {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::rows(0, ROWS);
    const FIRST_FILE: u64 = Self::ALL.0 / ((1 << FILES) - 1);

    const fn rows(first: u8, count: u8) -> Self {
        Self(((1 << (count * FILES)) - 1) << (first * FILES))
    }

    /// The `count` rows at the edge of `side`.
    pub fn rear(side: Side, count: u8) -> Self {
        match side {
            Side::Attacker => Self::rows(0, count),
            Side::Defender => Self::rows(ROWS - count, count),
        }
    }

    pub fn file(file: u8) -> Self {
        Self(Self::FIRST_FILE << file)
    }

    pub fn one(square: Square) -> Self {
        Self(1 << square.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, square: Square) -> bool {
        !(self & Self::one(square)).is_empty()
    }

    pub fn with(self, square: Square) -> Self {
        self | Self::one(square)
    }

    pub fn without(self, square: Square) -> Self {
        self - Self::one(square)
    }

    /// With all that touch them, by a side or a corner.
    pub fn and_neighbours(self) -> Self {
        let rightward = (self - Self::file(FILES - 1)).0 << 1;
        let wide = self.0 | rightward | (self - Self::file(0)).0 >> 1;
        Self(wide | wide << FILES | wide >> FILES) & Self::ALL
    }

    /// Row by row from `a1`.
    pub fn iter(self) -> impl Iterator<Item = Square> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = rest.trailing_zeros();
            rest &= rest.checked_sub(1)?;
            Some(Square(first as u8))
        })
    }

    /// Row by row, from the one that `side` has pushed furthest.
    pub fn foremost_first(self, side: Side) -> impl Iterator<Item = Square> {
        let rows = (0..ROWS).rev().map(move |it| Square::of(side, 0, it).row());
        rows.flat_map(move |row| (self & Self::rows(row, 1)).iter())
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, Self::with)
    }
}
