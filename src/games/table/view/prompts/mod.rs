//! What a table asks and offers: the questions that it waits on, the seats' tools, and the host's.
//! They read a view, and ask `referee` and `run` whether an action would be taken.

mod common;
mod counters;
mod host;
mod questions;
mod tools;

use super::View;
use crate::engine::{Need, Prompt, Seat};

pub use host::prompts_for_host;
pub use questions::all;

pub(super) fn prompts_for(view: &View, me: Seat) -> Vec<Prompt> {
    let mut prompts = questions::all(view, me);
    let mut tools = Vec::from_iter(tools::all(view, me));
    // A page unfolds the first tool, and counters are more often dragged than moved by form.
    let second = tools.len().min(1);
    tools.splice(second..second, counters::prompt(view));
    prompts.extend(tools);
    prompts.sort_by_key(|prompt| prompt.need != Need::Owed);
    prompts
}
