//! The ready formations (rule 13.3).

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::square::{FILES, Square, Squares};
use super::tactic::Tactic::{Advance, Flank, Hold};
use super::tactic::Tactics;
use crate::engine::{Lexicon, variants};
use crate::games::hre::Arm;
use crate::games::hre::war::Side;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Formation {
    Line,
    Tercio,
    Swedish,
    RefusedFlank,
}

/// The order in which a side's squares are filled: its front row, and then the row behind.
type Ranking = [[u8; FILES as usize]; 2];

#[rustfmt::skip]
mod rankings {
    use super::Ranking;

    pub const WIDE: Ranking   = [[ 8,  6,  4,  2,  1,  3,  5,  7,  9],
                                 [17, 15, 13, 11, 10, 12, 14, 16, 18]];
    pub const DEEP: Ranking   = [[15, 11,  7,  3,  1,  4,  8, 12, 16],
                                 [17, 13,  9,  5,  2,  6, 10, 14, 18]];
    pub const SPLIT: Ranking  = [[ 8,  5,  1,  3,  7,  4,  2,  6,  9],
                                 [17, 14, 10, 12, 16, 13, 11, 15, 18]];
    pub const WINGS: Ranking  = [[ 1,  3,  5,  7,  9,  8,  6,  4,  2],
                                 [10, 12, 14, 16, 18, 17, 15, 13, 11]];
    pub const RIGHT: Ranking  = [[12,  9,  7,  6,  4,  2,  1,  3,  5],
                                 [18, 17, 16, 15, 13, 10,  8, 11, 14]];
    pub const CORNER: Ranking = [[16, 14, 12, 10,  8,  5,  2,  1,  3],
                                 [18, 17, 15, 13, 11,  9,  6,  4,  7]];
    pub const REAR: Ranking   = [WIDE[1], WIDE[0]];
}

impl Formation {
    pub const ALL: [Self; Self::COUNT] = variants();
    pub const DEFAULT: Self = Self::Line;

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn name(self) -> &'static str {
        ["Line", "Tercio", "Swedish", "Refused flank"][self as usize]
    }

    /// Completes "Spain fights …".
    pub fn words(self) -> &'static str {
        [
            "in line",
            "in tercios",
            "in the Swedish order",
            "with a refused flank",
        ][self as usize]
    }

    pub fn lexicon() -> Lexicon<Self> {
        let mut lexicon = Lexicon::new("a formation");
        for formation in Self::ALL {
            let also: &[_] = match formation {
                Self::Tercio => &["tercios"],
                Self::Swedish => &["swedish order"],
                Self::Line | Self::RefusedFlank => &[],
            };
            lexicon.add(formation, formation.id(), also);
        }
        lexicon
    }

    pub fn tactics(self) -> Tactics {
        Tactics(match self {
            Self::Line => [Advance; 3],
            Self::Tercio => [Hold; 3],
            Self::Swedish => [Flank, Hold, Flank],
            Self::RefusedFlank => [Hold, Hold, Flank],
        })
    }

    /// Where it puts the next unit of this type, among the `empty` squares of the side's rows.
    pub(super) fn best_square(self, side: Side, arm: Arm, empty: Squares) -> Option<Square> {
        use rankings::{CORNER, DEEP, REAR, RIGHT, SPLIT, WIDE, WINGS};
        let ranking = match self {
            _ if !arm.is_infantry() && !arm.is_cavalry() => REAR,
            Self::Swedish if arm.is_cavalry() => WINGS,
            Self::RefusedFlank if arm.is_cavalry() => CORNER,
            Self::Line => WIDE,
            Self::Swedish => SPLIT,
            Self::Tercio => DEEP,
            Self::RefusedFlank => RIGHT,
        };
        empty.iter().min_by_key(|&square| {
            let is_behind = Squares::rear(side, 1).contains(square);
            ranking[usize::from(is_behind)][usize::from(square.file())]
        })
    }
}
