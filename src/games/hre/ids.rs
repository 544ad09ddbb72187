//! The numbered things of a scenario: states, leaders and places.

use crate::engine::Set;

crate::id! {
    /// A state. They are numbered in the order of their ids.
    Card
}

pub type Cards = Set<Card>;

crate::id! {
    /// One name on a counter. Those of one counter are numbered in the order of their succession.
    Leader
}

pub type Leaders = Set<Leader>;

crate::id! {
    /// A province or a sea. They are numbered in the order of their ids.
    Place
}

pub type Places = Set<Place>;
