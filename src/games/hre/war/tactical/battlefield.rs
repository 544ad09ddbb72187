//! The ground that a battle is fought on (rule 13.2).

use super::square::{FILES, Square, Squares};
use crate::engine::Secret;
use crate::engine::drawing::diagram::ObstacleKind;
use crate::games::hre::war::{Field, Side};

/// Each side draws up in this many rows at its own edge.
pub const OWN_ROWS: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Battlefield {
    pub forests: Squares,
    /// It runs across the field, just before the defender's rows.
    pub obstacle: Option<ObstacleKind>,
}

impl Battlefield {
    /// The forests follow from the province's id, so they are the same in every battle there.
    pub fn new(province: &str, field: Field) -> Self {
        let obstacles = [
            (field.storm, ObstacleKind::Wall),
            (field.mountain, ObstacleKind::Slope),
            (field.crossing, ObstacleKind::River),
        ];
        Self {
            forests: if field.forest {
                forests(province)
            } else {
                Squares::NONE
            },
            obstacle: obstacles.into_iter().find(|it| it.0).map(|it| it.1),
        }
    }

    /// The obstacle that lies between two squares.
    pub fn between(self, one: Square, other: Square) -> Option<ObstacleKind> {
        let behind = Squares::rear(Side::Defender, OWN_ROWS);
        (self.obstacle).filter(|_| behind.contains(one) != behind.contains(other))
    }

    /// 13.6: the defender does not give up its obstacle.
    pub fn open_to(self, side: Side) -> Squares {
        match (side, self.obstacle) {
            (Side::Defender, Some(_)) => Squares::rear(side, OWN_ROWS),
            _ => Squares::ALL,
        }
    }
}

/// The squares in which a side draws up, its front row first.
pub fn own_squares(side: Side) -> impl Iterator<Item = Square> {
    Squares::rear(side, OWN_ROWS).foremost_first(side)
}

/// What the ground does, in sentences that each follow a space.
pub fn ground_words(ground: Battlefield) -> String {
    let obstacle = ground.obstacle.map(|kind| match kind {
        ObstacleKind::River => " The defender keeps behind the water, and a unit that has just come up to it fires with 1 less.",
        ObstacleKind::Slope => " The defender keeps to the heights, and a shot up the slope has 1 less.",
        ObstacleKind::Wall => " The defender keeps behind the wall, and a shot at the wall has 1 less.",
    });
    let forests = (!ground.forests.is_empty())
        .then_some(" The forests shelter the defender's units that stand in them.");
    obstacle.into_iter().chain(forests).collect()
}

/// A wood of four squares in each third of the field. The middle one shelters the defender's front.
fn forests(province: &str) -> Squares {
    let mut chance = Secret(String::new()).seed([]).stream(province);
    let corners = [0, FILES / 3, FILES / 3 * 2].map(|first| {
        let depth = if first == FILES / 3 {
            0
        } else {
            chance.below(3)
        };
        (first + chance.below(2) as u8, 1 + depth as u8)
    });
    let woods = corners.into_iter().flat_map(|(file, depth)| {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(right, out)| Square::of(Side::Defender, file + right, depth + out))
    });
    woods.collect()
}
