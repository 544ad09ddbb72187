//! What can happen, as facts.
//!
//! Each chapter declares its own and puts them into words. `common` has what they share.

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
