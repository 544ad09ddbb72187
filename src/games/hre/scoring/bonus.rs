//! Dynastic bonus points (rule 7.2).

use serde::Deserialize;

use crate::games::hre::Places;

/// So many points for each time that a power has a feat to its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bonus {
    pub points: i32,
    pub feat: Feat,
    /// For a feat that [needs places](Feat::needs_places).
    pub places: Places,
    /// Completes "2 points for …".
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feat {
    /// Each of the places where it has land units, or at sea a fleet.
    Occupied,
    /// Each state that borders its home provinces, and in which it has land units.
    NeighbourOccupied,
    /// Each of the places that it occupies, has taken or has the card of.
    Mastered,
    NotMastered,
    /// Each of the places with a fleet that it commands.
    Patrolled,
    /// Once, if the provinces of the cards that it holds link all the places.
    Road,
    CatholicCard,
    ProtestantCard,
    Elector,
    Emperor,
    NotEmperor,
    CatholicEmperor,
    ProtestantEmperor,
    Always,
}

impl Feat {
    pub fn needs_places(self) -> bool {
        matches!(
            self,
            Self::Occupied | Self::Mastered | Self::NotMastered | Self::Patrolled | Self::Road
        )
    }
}
