//! The open question, as its chapter asks it.
//!
//! It reads a view, and calls each chapter's `prompts`, which build on `common`.

pub mod common;

use super::{Step, View, alliances, bidding, finances, war};
use crate::engine::Prompt;
use common::Detail;

pub fn all(view: &View, detail: Detail) -> Vec<Prompt> {
    match view.realm.step {
        _ if (view.mine & view.realm.asked).is_empty() => Vec::new(),
        Step::Finances => finances::prompts(view, detail),
        Step::Bidding => bidding::prompts(view, detail),
        Step::Alliances => alliances::prompts(view, detail),
        Step::Movement => war::prompts(view, detail),
        Step::Over => Vec::new(),
    }
}
