//! Carries out an order, with a file for each section of the rules.
//!
//! `dispatch` hands an order to its section and then plays on. Actions and start steps go to `run`.

mod actions;
mod counters;
mod decks;
mod dispatch;
mod ending;
mod handover;
mod moderation;
mod sealed;
mod secrets;
mod sequence;
mod stage;
mod trackers;
mod vote;

use std::ops::RangeInclusive;

use super::news::News;
use super::pack::Pack;
use super::state::State;
use crate::engine::Context;

pub use actions::{admit, rehearse};
pub use counters::rehearse_sealed;
pub use dispatch::{carry_out, carry_out_for_host};
pub use ending::close_table;
pub use moderation::{reopen, vacate};
pub use sealed::MAX_ROUNDS;
pub use stage::stage;
pub use trackers::correct;
pub use vote::{keep_ruling, open_table};

pub struct Referee<'a, 'c> {
    pub pack: &'a Pack,
    pub turns: &'a RangeInclusive<u32>,
    pub state: &'a mut State,
    pub cx: &'a mut Context<'c, State, News>,
}

impl Referee<'_, '_> {
    fn ask_anew(&mut self) {
        self.state.open.question += 1;
    }
}
