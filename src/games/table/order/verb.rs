//! The word that opens an order.

use strum::{EnumIter, IntoStaticStr};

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
