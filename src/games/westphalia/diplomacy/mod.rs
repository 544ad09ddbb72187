//! Section 2, the diplomacy phase, with a function for each of its rules.
//!
//! Each asks a question or is over at once, and `sequence` calls the next.
//! It calls `military` only for its dice.

mod error;
mod finances;
mod news;
mod pauses;
pub mod prompts;
mod unrest;

pub use error::DiplomacyError;
pub use finances::{
    arrears, commerce, gold, initiative, italy, name_ships, recruitment, settle_italy,
    skip_fixed_fleet,
};
pub use news::News;
pub use pauses::{
    close_talks, closing_pause, keep_goal, name_armies, opening_pause, ready, set_up, unready,
};
pub use unrest::{
    name_unrest, record_unrest, settle_agitation, settle_unrest, skip_impossible_unrest, suppress,
    unrest,
};
