//! The news and the words that every chapter shares.

use crate::engine::{Prose, Span, Tone, list};
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::{Army, GoalCard, Power, Powers, Scenario, Sealed, Track};
use crate::prose;

pub type Told = (Tone, Prose);

#[derive(Clone, Debug)]
pub enum Common {
    Heading(&'static str),
    /// Told to the one who sealed it.
    Sealed(Sealed),
}

/// A track before and after a forced step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub track: Track,
    pub from: u32,
    pub to: u32,
}

impl Common {
    pub fn narrate(&self, _: &Scenario) -> Told {
        match *self {
            Self::Heading(title) => (Tone::Heading, prose![title]),
            Self::Sealed(answer) => (
                Tone::Aside,
                prose!["Your sealed answer is to ", sealed(answer), "."],
            ),
        }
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
pub fn named(power: Power) -> Span {
    Span::Seat(power.seat(), power.in_sentence().to_owned())
}

/// A power that opens a sentence.
pub fn subject(power: Power) -> Span {
    Span::Seat(power.seat(), power.as_subject().to_owned())
}

/// A verb, given as it is after "they", made to agree: " takes ", " take ".
pub fn verb(power: Power, verb: &str) -> String {
    let ending = if verb.ends_with('s') { "es" } else { "s" };
    format!(" {verb}{}", power.agree(ending, ""))
}

/// "Spain takes", "The Dutch take".
pub fn does(power: Power, action: &str) -> Prose {
    prose![subject(power), verb(power, action)]
}

/// Several powers that open a sentence, with a verb that agrees.
pub fn all_do(powers: Powers, action: &str) -> Prose {
    match powers.iter().next() {
        Some(only) if powers.len() == 1 => does(only, action),
        _ => prose![listed(powers.iter()), " ", action],
    }
}

pub fn listed(powers: impl IntoIterator<Item = Power>) -> Prose {
    Prose::list(powers.into_iter().map(named), "and")
}

/// Follows "the".
pub fn army(army: Army) -> Span {
    Span::Seat(army.power().seat(), army.name())
}

pub fn dice(roll: TwoDice) -> Prose {
    prose![Span::Die(roll.0), " and ", Span::Die(roll.1)]
}

pub fn shifted(Shift { track, from, to }: Shift) -> String {
    match to.cmp(&from) {
        std::cmp::Ordering::Greater => format!("{} rises from {from} to {to}", track.name()),
        std::cmp::Ordering::Less => format!("{} falls from {from} to {to}", track.name()),
        std::cmp::Ordering::Equal => format!("{} stays at {to}", track.name()),
    }
}

/// Powers inside a sentence, as plain text.
pub fn powers(powers: impl IntoIterator<Item = Power>, last: &str) -> String {
    list(powers.into_iter().map(Power::in_sentence), last)
}
