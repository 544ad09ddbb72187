//! A case file: a position that is set by hand, and orders given in it.

#![no_main]

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use chancery::engine::case::Case;
use chancery::engine::{FileText, Ruleset};
use chancery::games::{self, table::shipped::choices};
use chancery_fuzz::{check_fault, mutate_text, shipped};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

/// By the id of a game or of a pack.
static RULES: LazyLock<BTreeMap<String, Arc<dyn Ruleset>>> = LazyLock::new(|| {
    let games = (games::ALL.iter()).map(|it| (it.about.id.to_owned(), it.for_cases().unwrap()));
    let packs = choices().into_iter().map(|pack| {
        let rules = shipped("table", &format!(r#"{{"pack": "{}"}}"#, pack.value));
        (pack.value, rules)
    });
    games.chain(packs).collect()
});

fuzz_target!(init: LazyLock::force(&RULES), |bytes: &[u8]| {
    _ = play(bytes);
});

fn play(bytes: &[u8]) -> Option<()> {
    let text = FileText::decode(bytes).ok()?;
    let game = text.game().ok()?;
    let case = Case::parse(text.clone()).ok()?;
    match RULES
        .get(case.pack().unwrap_or(game.get_ref()))?
        .referee(&case)
    {
        Ok(outcome) => {
            outcome.report.panels();
            (outcome.failures.iter()).for_each(|fault| check_fault(fault, &text));
        }
        Err(fault) => check_fault(&fault, &text),
    }
    Some(())
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_text(data, size, max_size, seed)
});
