//! Section 2, the diplomacy phase. Each step ends by calling the next, or by asking a question.

mod finances;
mod news;
mod pauses;
pub mod prompts;
mod unrest;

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
