//! The open question, as its chapter asks it.
//!
//! It reads a view, and calls each chapter's `prompts`, which build on `common`.

pub mod common;

use super::verb::Verb;
use super::{Step, View, alliances, bidding, finances, order, war};
use crate::engine::{Prompt, Words};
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

/// The fields of a battle plan cannot say that each unit needs a box of its own.
pub fn allows(view: &View, text: &str) -> bool {
    let is_refused = || {
        let mut words = Words::new(text).ok()?;
        let (_, verb) = order::open(&view.scenario, &mut words).ok()?;
        Some(verb == Verb::Fight && war::parse(verb, &mut words, &view.scenario).is_err())
    };
    is_refused() != Some(true)
}
