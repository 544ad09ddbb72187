//! The orders of the left, the centre and the right (rule 13.3).

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::square::{FILES, Square};
use crate::engine::Lexicon;

/// A third of the field's files, as the field is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Wing {
    Left,
    Centre,
    Right,
}

/// A wing's order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tactic {
    #[default]
    Advance,
    Hold,
    Flank,
}

/// One for each wing, from the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tactics(pub [Tactic; 3]);

impl Wing {
    pub const ALL: [Self; 3] = [Self::Left, Self::Centre, Self::Right];

    pub fn of(square: Square) -> Self {
        Self::ALL[usize::from(square.file() / (FILES / 3))]
    }

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Its first file, and its last.
    pub fn files(self) -> (char, char) {
        [('a', 'c'), ('d', 'f'), ('g', 'i')][self as usize]
    }
}

impl Tactic {
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// It reads the report's words for an order too.
    pub fn lexicon() -> Lexicon<Self> {
        let mut lexicon = Lexicon::new("a wing's order");
        for tactic in Self::iter() {
            lexicon.add(
                tactic,
                tactic.id(),
                &[tactic.words(), tactic.words_for_two()],
            );
        }
        lexicon
    }

    /// 13.7: steady ranks stop an advance, an advance catches those who are strung out on the way
    /// round, and those find the flank of whoever stands still.
    pub fn beats(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Hold, Self::Advance) | (Self::Advance, Self::Flank) | (Self::Flank, Self::Hold)
        )
    }

    /// Completes "The left …".
    pub fn words(self) -> &'static str {
        match self {
            Self::Advance => "advances",
            Self::Hold => "holds",
            Self::Flank => "goes round the flank",
        }
    }

    fn words_for_two(self) -> &'static str {
        match self {
            Self::Flank => "go round the flank",
            other => other.id(),
        }
    }
}

impl Tactics {
    pub fn of(self, wing: Wing) -> Tactic {
        self.0[wing as usize]
    }

    pub fn at(self, square: Square) -> Tactic {
        self.of(Wing::of(square))
    }

    /// Such as "the left holds, the centre advances and the right goes round the flank".
    pub fn words(self) -> String {
        let [left, centre, right] = self.0.map(Tactic::words);
        if left == centre && centre == right {
            format!("the whole army {centre}")
        } else if left == right {
            format!("the centre {centre}, and each wing {left}")
        } else if left == centre {
            let both = self.of(Wing::Centre).words_for_two();
            format!("the left and the centre {both}, and the right {right}")
        } else {
            format!("the left {left}, the centre {centre} and the right {right}")
        }
    }
}
