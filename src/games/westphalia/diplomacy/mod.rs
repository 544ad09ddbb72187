//! Section 2, the diplomacy phase, with a function for each of its rules.
//!
//! Each asks a question or is over at once, and `sequence` calls the next.
//! It calls `military` only for its dice.

mod error;
mod finances;
mod news;
pub mod prompts;
mod talks;
mod unrest;

pub use error::DiplomacyError;
pub use finances::{
    arrears, commerce, gold, initiative, italy, name_ships, recruitment, settle_italy,
    skip_fixed_fleet,
};
pub use news::News;
pub use talks::{
    close_talks, closing_talks, keep_goal, name_armies, opening_talks, ready, set_up, unready,
};
pub use unrest::{
    name_unrest, record_unrest, settle_agitation, settle_unrest, skip_impossible_unrest, suppress,
    unrest,
};
