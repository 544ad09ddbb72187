//! Puts events into words, with the dice and the arithmetic shown.

mod deals;
mod diplomacy;
mod ending;
mod military;

pub use crate::engine::count;
pub use deals::{good, term};

use super::event::{Event, Shift};
use super::military::TwoDice;
use super::{Army, GoalCard, Power, Powers, Scenario, Sealed};
use crate::engine::{Prose, Span, Tone};
use crate::prose;

type Told = (Tone, Prose);

pub fn narrate(scenario: &Scenario, event: &Event) -> Told {
    match event {
        Event::Heading(title) => (Tone::Heading, prose![*title]),
        Event::Sealed(answer) => (
            Tone::Aside,
            prose!["Your sealed answer is to ", sealed(*answer), "."],
        ),
        Event::Diplomacy(event) => diplomacy::narrate(scenario, event),
        Event::Bargain(event) => deals::narrate(scenario, event),
        Event::Military(event) => military::narrate(scenario, event),
        Event::Ending(event) => ending::narrate(scenario, event),
    }
}

fn sealed(answer: Sealed) -> &'static str {
    match answer {
        Sealed::Units => "lose units",
        Sealed::Debt => "take debt",
        Sealed::Pay => "pay",
        Sealed::Intercept => "intercept",
        Sealed::Pass => "pass",
    }
}

pub fn ceilings(goal: &GoalCard) -> String {
    let GoalCard {
        debt,
        ceded,
        liberties,
        tolerance,
        ..
    } = goal;
    format!(
        "at most {debt} debt, {ceded} territories ceded, Liberties {liberties} and Tolerance {tolerance}"
    )
}

/// A power inside a sentence.
fn named(power: Power) -> Span {
    Span::Seat(power.seat(), power.in_sentence().to_owned())
}

/// A power that opens a sentence.
fn subject(power: Power) -> Span {
    Span::Seat(power.seat(), power.as_subject().to_owned())
}

/// A verb, given as it is after "they", made to agree: " takes ", " take ".
fn verb(power: Power, verb: &str) -> String {
    let ending = if verb.ends_with('s') { "es" } else { "s" };
    format!(" {verb}{}", power.agree(ending, ""))
}

/// "Spain takes", "The Dutch take".
fn does(power: Power, action: &str) -> Prose {
    prose![subject(power), verb(power, action)]
}

/// Several powers that open a sentence, with a verb that agrees.
fn all_do(powers: Powers, action: &str) -> Prose {
    match powers.iter().next() {
        Some(only) if powers.len() == 1 => does(only, action),
        _ => prose![listed(powers.iter()), " ", action],
    }
}

fn listed(powers: impl IntoIterator<Item = Power>) -> Prose {
    Prose::list(powers.into_iter().map(named), "and")
}

/// Follows "the".
fn army(army: Army) -> Span {
    Span::Seat(army.power().seat(), army.name())
}

fn dice(roll: TwoDice) -> Prose {
    prose![Span::Die(roll.0), " and ", Span::Die(roll.1)]
}

fn shifted(Shift { track, from, to }: Shift) -> String {
    match to.cmp(&from) {
        std::cmp::Ordering::Greater => format!("{} rises from {from} to {to}", track.name()),
        std::cmp::Ordering::Less => format!("{} falls from {from} to {to}", track.name()),
        std::cmp::Ordering::Equal => format!("{} stays at {to}", track.name()),
    }
}
