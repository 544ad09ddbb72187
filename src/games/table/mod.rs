//! A refereed table for a boxed game: it keeps the pieces, and judges no moves. Rule numbers are those
//! of `docs/rules/table.md`. This folder calls only the engine, and knows no one pack.
//!
//! | part | its one job |
//! |---|---|
//! | [`formula`] | the language in which packs do their sums |
//! | [`pack`] | a pack's file, checked and loaded |
//! | `state` | what is open to all, what each seat keeps, and the order of the decks |
//! | `layout` | where the counters are, and the moves that change that |
//! | `order` | reads a line of orders |
//! | `referee` | carries it out, with a file for each of the sections of the rules |
//! | `run` | runs an action's steps and its table |
//! | `work` | bounds what one order can make it do |
//! | `news`, `error` | what happened and why an order is refused, with their words |
//! | `view` | what one viewer may know: prompts, the map, panels, the position and the rulebook |

mod error;
pub mod formula;
mod layout;
mod news;
mod order;
mod pack;
mod referee;
mod rules;
mod run;
mod settings;
mod situation;
mod state;
mod text;
mod view;
mod work;

pub(super) use pack::is_pack;
pub use pack::shipped;
pub(super) use rules::RefereedTable;

/// The game's name in routes and case files.
pub(super) const ID: &str = "table";

/// The sections of the rules page.
mod section {
    use crate::engine::Rule;

    pub const OPTIONS: Rule = Rule("2");
    pub const SEQUENCE: Rule = Rule("3");
    pub const DICE: Rule = Rule("4");
    pub const ACTIONS: Rule = Rule("5");
    pub const TRACKERS: Rule = Rule("6");
    pub const DECKS: Rule = Rule("7");
    pub const SEALED: Rule = Rule("8");
    pub const END: Rule = Rule("9");
    pub const COUNTERS: Rule = Rule("14");
}
