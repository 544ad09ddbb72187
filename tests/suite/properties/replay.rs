//! A game is a pure function of its seed and its journal, and a snapshot holds all of it.

use chancery::engine::{Entry, Event, Roll};

use super::Setup;
use super::setups::on_every_setup;
use super::table::Table;

/// A line of the journal, and all that came of it.
#[derive(Debug, PartialEq)]
struct Step {
    entry: Entry,
    events: Vec<Event>,
    rolls: Vec<Roll>,
    snapshot: String,
}

fn step(table: &mut Table, entry: Entry) -> Step {
    let applied = table.game.apply(&entry);
    let applied = applied.unwrap_or_else(|refusal| panic!("{entry:?}: {refusal}"));
    Step {
        entry,
        events: applied.events,
        rolls: applied.rolls,
        snapshot: table.game.snapshot(),
    }
}

/// Plays a whole game in which some orders are taken back.
fn journal(table: &mut Table) -> Vec<Step> {
    let mut steps = Vec::new();
    while let Some(order) = table.next_order() {
        steps.push(step(table, order.entry()));
        let seat = table.any_seat();
        if table.game.undoable(seat).is_some() {
            steps.push(step(table, Entry::TakeBack { seat }));
        }
    }
    steps
}

on_every_setup!(replay_reaches_the_snapshot_from_the_start_or_from_any_point);
fn replay_reaches_the_snapshot_from_the_start_or_from_any_point(setup: &Setup) {
    let wanted = [
        (100, "an order"),
        (10, "an order that rolls"),
        (10, "a take-back"),
    ];
    setup.play(2, &wanted, |mut table, met| {
        let steps = journal(&mut table);
        let mut previous = table.ruleset.start(table.seed).0.snapshot();
        table.game = table.ruleset.start(table.seed).0;
        for recorded in steps {
            let entry = || recorded.entry.clone();
            assert_eq!(step(&mut table, entry()), recorded);
            assert_eq!(step(&mut table.restore(&previous), entry()), recorded);
            met.note(match recorded.entry {
                Entry::TakeBack { .. } => "a take-back",
                _ if recorded.rolls.is_empty() => "an order",
                _ => "an order that rolls",
            });
            previous = recorded.snapshot;
        }
        assert!(table.game.progress().winners.is_some());
    });
}

on_every_setup!(no_place_is_rolled_twice);
fn no_place_is_rolled_twice(setup: &Setup) {
    let wanted = [(30, "a place")];
    setup.play(3, &wanted, |mut table, met| {
        let mut rolls = table.ruleset.start(table.seed).1.rolls;
        while let Some(order) = table.next_order() {
            rolls.extend(table.give(&order).rolls);
        }
        let mut places = std::collections::HashSet::new();
        for Roll { place, .. } in &rolls {
            assert!(places.insert(place), "“{place}” gave its dice twice");
            met.note("a place");
        }
    });
}
