//! A game's export. Its hashes are made again, as a forger would, so that it reaches the replay.

#![no_main]

use chancery::engine::{Chance, Digest, Entry, Author, Link, Seat, Value};
use chancery::service::{Discrepancy, Export};
use chancery_fuzz::{EDGES, chance, mutate_text, put};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::json;

fuzz_target!(|bytes: &[u8]| {
    let Ok(mut export) = Export::read(bytes) else {
        return;
    };
    rechain(&mut export);
    export.seal();
    if let Err(found @ (Discrepancy::Commitment | Discrepancy::Chain(_) | Discrepancy::Checksum)) =
        export.verify()
    {
        panic!("the hashes are as docs/api.md gives them, but {found}");
    }
});

fn rechain(export: &mut Export) {
    let Some(opened) = &mut export.opened else {
        return;
    };
    export.commitment = opened.secret.commitment();
    let terms = [
        ("id", json!(export.id)),
        ("game", json!(export.game)),
        ("rules_version", json!(export.rules_version)),
        ("scenario", json!(Digest::of(&export.scenario))),
        ("options", json!(export.options)),
        ("commitment", json!(export.commitment)),
        ("words", json!(opened.words)),
    ];
    let terms = terms.map(|(key, value)| format!("\"{key}\":{value}"));
    let mut previous = Digest::of(format!("{{{}}}", terms.join(",")));
    for link in &mut opened.journal {
        *link = Link::after(previous, link.entry.clone(), link.rolls.clone());
        previous = link.hash;
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match with_new_entry(&data[..size], &mut chance(!seed)) {
        Some(bytes) => put(data, max_size, &bytes),
        None => mutate_text(data, size, max_size, seed),
    }
});

/// Half the time, puts any entry anywhere in the journal.
fn with_new_entry(bytes: &[u8], chance: &mut Chance) -> Option<Vec<u8>> {
    let mut export = chance.one_in(2).then(|| Export::read(bytes).ok())??;
    let journal = &mut export.opened.as_mut()?.journal;
    let (edge, seat) = (
        *chance.pick(&EDGES)?,
        Seat(*chance.pick(&[0, 1, 5, 6, 31, 255])?),
    );
    let text = match &chance.pick(journal)?.entry {
        Entry::Orders { text, .. } | Entry::Host { text } => text.clone(),
        _ => "next".to_owned(),
    };
    let keys: Vec<_> = export.position.keys().cloned().collect();
    let mut values: Vec<_> = export.position.values().cloned().collect();
    values.resize(2 * values.len(), Value::Number(edge));
    let entry = match chance.below(9) {
        0 => Entry::TakeBack { seat },
        1 => Entry::Vacate { seat },
        2 => Entry::Host { text },
        3 => Entry::Ruling { text },
        4 => Entry::Rewind {
            report: edge as u32,
        },
        5 => Entry::Abandon,
        6 => {
            let by = *chance.pick(&[Author::Player, Author::Standing, Author::Default])?;
            Entry::Orders { seat, by, text }
        }
        _ => Entry::Correct {
            key: chance.pick(&keys)?.clone(),
            value: chance.pick(&values)?.clone(),
        },
    };
    let at = 1 + chance.below(journal.len() as u32) as usize;
    journal.insert(at, Link::after(export.commitment, entry, Vec::new()));
    serde_json::to_vec(&export).ok()
}
