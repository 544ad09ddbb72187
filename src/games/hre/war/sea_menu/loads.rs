//! The fields that choose which units are shipped.

use std::cmp::Reverse;

use crate::engine::{Answer, Choice, FieldKind};
use crate::games::hre::Troops;

/// The longest list of loads. Any other can be typed.
const MOST_LOADS: usize = 60;

/// Adds the fields that choose among the `waiting` units no more than are in `full`, and gives
/// their order text. Numbers cannot bound their sum, so where room is short the loads are listed.
pub fn with_loads(answer: Answer, waiting: Troops, full: Troops) -> (Answer, String) {
    if waiting == full {
        let counts = Vec::from_iter(
            waiting
                .iter()
                .map(|(arm, _)| format!("{{{0}}} {0}", arm.id())),
        );
        let answer = waiting.iter().fold(answer, |answer, (arm, most)| {
            answer
                .field(arm.id(), arm.noun(2), FieldKind::number(0, most))
                .current(arm.id(), most)
        });
        return (answer, counts.join(", "));
    }
    let choice = |load: Troops| match load.is_empty() {
        true => Choice::new("0 infantry", load.to_string()),
        false => Choice::new(load.text(), load.to_string()),
    };
    let choices = FieldKind::choices(loads(waiting, full).into_iter().map(choice));
    (
        answer
            .field("units", "Units", choices)
            .current("units", full.text()),
        "{units}".into(),
    )
}

/// `full`, and then the fullest of the other loads that are no larger.
fn loads(waiting: Troops, full: Troops) -> Vec<Troops> {
    let mut loads = vec![Troops::default()];
    for (arm, most) in waiting.iter() {
        let added = loads.iter().flat_map(|&load| {
            (0..=most.min(full.total() - load.total())).map(move |number| {
                let mut load = load;
                load.add(arm, number);
                load
            })
        });
        loads = added.collect();
    }
    loads.sort_by_key(|&load| (load != full, Reverse(load.total())));
    loads.truncate(MOST_LOADS);
    loads
}
