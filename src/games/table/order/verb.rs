//! The word that opens an order.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::games::table::pack::Pack;

#[derive(Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    Vote,
    Done,
    Undone,
    Do,
    Roll,
    Show,
    Set,
    Add,
    Draw,
    Play,
    Discard,
    Pass,
    Seal,
    File,
    End,
    Continue,
    Over,
    Volley,
    Place,
    Move,
    Flip,
    Hide,
    Reveal,
    Remove,
}

impl Verb {
    /// A table has only the orders that its pack has a use for, so that the rest stay plain words.
    pub fn all_of(pack: &Pack) -> impl Iterator<Item = Self> {
        Self::iter().filter(|verb| match verb {
            Self::Volley => pack.actions.iter().any(|it| it.volley.is_some()),
            verb => !verb.moves_counters() || !pack.counters.is_empty(),
        })
    }

    pub fn moves_counters(self) -> bool {
        matches!(
            self,
            Self::Place | Self::Move | Self::Flip | Self::Hide | Self::Reveal | Self::Remove
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum HostVerb {
    Next,
    Close,
    Shuffle,
    Set,
    Add,
    End,
}
