//! What can happen, as facts.

pub mod common;

use super::{Scenario, deals, diplomacy, ending, military};

crate::news! {
    Scenario;
    Common(common::Common),
    Diplomacy(diplomacy::News),
    Deals(deals::News),
    Military(military::News),
    Ending(ending::News),
}
