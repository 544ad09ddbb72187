//! What can happen, as facts.
//!
//! Each chapter declares its own and puts them into words. `common` has what they share.

pub mod common;
pub mod holdings;

use super::{Scenario, alliances, bidding, events, finances, scoring, war};

crate::news! {
    Scenario;
    Common(common::Common),
    Holdings(holdings::Changed),
    Events(events::News),
    Finances(finances::News),
    Bidding(bidding::News),
    Alliances(alliances::News),
    Movement(war::MovementNews),
    Combat(war::CombatNews),
    Tactical(war::TacticalNews),
    Conquest(war::ConquestNews),
    Scoring(scoring::News),
}
