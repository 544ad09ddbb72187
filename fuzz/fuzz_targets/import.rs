//! A game's export, verified and then imported into a real database.
//!
//! It is forged first, since a changed file would seldom get past its hashes or its replay.

#![no_main]

use chancery::engine::{Audience, Author, Chance, Digest, Entry, FileText, Link, Seat, Value};
use chancery::games;
use chancery::service::{Discrepancy, Error, Export, Imported, Status, admin};
use chancery_fuzz::{EDGES, Server, chance, mutate_text, put};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::json;

fuzz_target!(|bytes: &[u8]| {
    let Ok(mut export) = Export::read(bytes) else {
        return;
    };
    let mut verdict = verify(&mut export);
    if let Err(Discrepancy::Dice(_) | Discrepancy::Reports | Discrepancy::Result) = verdict
        && follow_the_journal(&mut export).is_some()
    {
        verdict = verify(&mut export);
    }
    match verdict {
        Ok(()) => import(export),
        Err(found @ (Discrepancy::Chain(_) | Discrepancy::Checksum)) => {
            panic!("the hashes are as docs/api.md gives them, but {found}")
        }
        Err(_) => {}
    }
});

fn verify(export: &mut Export) -> Result<(), Discrepancy> {
    rechain(export);
    export.seal();
    let copy = Export::read(&serde_json::to_vec(export).unwrap());
    copy.unwrap().verify().map(drop)
}

/// A refusal stores nothing. A game that is taken is sound, and can be read and moved on.
fn import(export: Export) {
    let server = Server::empty();
    let service = &server.service;
    let Imported {
        game, moderator, ..
    } = match server.wait_for(admin::import(service, export)) {
        Ok(imported) => imported,
        Err(Error::Refused(_) | Error::TooLarge(_)) => {
            return assert!(
                server
                    .wait_for(admin::all_games(service))
                    .unwrap()
                    .is_empty()
            );
        }
        Err(fault) => panic!("{}", fault.for_operator()),
    };
    server.look_round(moderator.expose(), &game.0);
    server.wait_for(admin::audit(service, &game)).unwrap();
    let again = server.wait_for(admin::export_with_secrets(service, &game));
    again.unwrap().verify().unwrap();
}

/// Makes the dice, the reports and the result those that the journal leads to, if it is legal.
fn follow_the_journal(export: &mut Export) -> Option<()> {
    let opened = export.opened.as_mut()?;
    let scenario = FileText::decode(export.scenario.as_bytes()).ok()?;
    let kind = games::find(&export.game).ok()?;
    let rules = kind.load(&scenario, &export.options).ok()?;
    let seed = opened.secret.seed(opened.words.iter().map(String::as_str));
    let (mut game, start) = rules.start_under(export.rules_version, seed);
    let (first, rest) = opened.journal.split_first_mut()?;
    first.rolls = start.rolls;
    let mut events = start.events;
    for link in rest {
        let applied = game.apply(&link.entry).ok()?;
        link.rolls = applied.rolls;
        events.extend(applied.events);
    }
    events.retain(|event| event.audience == Audience::Public);
    let report = |number| {
        let events = Vec::from_iter(events.iter().filter(|event| event.report == number));
        json!({"number": number, "title": "A report", "events": events})
    };
    export.reports = serde_json::from_value((1..=game.report()).map(report).collect()).unwrap();
    export.position = game.view(None).position();
    let winners = game.progress().winners;
    export.status = winners.map_or(Status::Playing, |_| Status::Finished);
    let id = |seat: Seat| rules.seats()[seat.index()].id.clone();
    opened.winners = winners.unwrap_or_default().iter().map(id).collect();
    Some(())
}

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

/// One time in three, puts any entry anywhere in the journal.
fn with_new_entry(bytes: &[u8], chance: &mut Chance) -> Option<Vec<u8>> {
    let mut export = chance.one_in(3).then(|| Export::read(bytes).ok())??;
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
    // Only at the end is it likely to leave the rest legal.
    let at = match chance.one_in(2) {
        true => journal.len(),
        false => 1 + chance.below(journal.len() as u32) as usize,
    };
    journal.insert(at, Link::after(export.commitment, entry, Vec::new()));
    serde_json::to_vec(&export).ok()
}
