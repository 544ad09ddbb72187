//! What the fuzz targets share. `docs/fuzzing.md` says how to run them.

mod mutate;
mod server;
mod table;

use std::sync::Arc;

use chancery::engine::{Chance, FileError, FileText, Options, Ruleset, Secret, Seed};
use chancery::games;

pub use mutate::{EDGES, mutate_text, put};
pub use server::{Reply, Server};
pub use table::{Table, look};

/// The same for the same input, so that a crash can be had again.
pub fn seed(input: &[u8]) -> Seed {
    Secret(input.len().to_string()).seed([])
}

/// A mutator's choices.
pub fn chance(seed: u32) -> Chance {
    Secret(seed.to_string()).seed([]).stream("mutator")
}

/// A game, with the scenario that ships for these options.
pub fn shipped(game: &str, options: &str) -> Arc<dyn Ruleset> {
    let options = serde_json::from_str(options).unwrap();
    games::find(game).unwrap().standard(&options).unwrap()
}

/// A scenario or a pack is refused at one of its lines, or else bots can play it.
pub fn try_scenario(bytes: &[u8], orders: usize) {
    let Ok(text) = FileText::decode(bytes) else {
        return;
    };
    let rules = match games::named_in(&text).and_then(|kind| kind.load(&text, &Options::new())) {
        Ok(rules) => rules,
        Err(fault) => return check_fault(&fault, &text),
    };
    rules.options();
    rules.articles();
    let mut table = Table::new(&rules, seed(bytes));
    look(&*table.game.view(None));
    let mut chance = seed(bytes).stream("bots");
    for _ in 0..orders {
        table.let_a_bot_play(&mut chance);
    }
    table.look_round();
}

pub fn check_fault(fault: &FileError, text: &FileText) {
    let lines = 1..=text.as_str().split('\n').count();
    assert!(!fault.cause.is_empty());
    assert!(fault.line.is_none_or(|it| lines.contains(&it)), "{fault}");
}
