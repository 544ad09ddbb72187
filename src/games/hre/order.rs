//! Reads a line as far as its verb, and says whose order it is. Each chapter reads the rest.

use super::error::OrderError;
use super::verb::Verb;
use super::{Power, Powers, Preferences, Scenario, Situation, alliances, bidding, finances, war};
use crate::engine::{Refusal, Seat, Words};

/// Who gives an order. A player of several powers may put one's name first: `bavaria: bid savoy 6`.
#[derive(Clone, Copy, Debug)]
pub struct Sender {
    /// The power that was named; or else the first of the player's that is awaited, or has a say
    /// in the question, or is dominant.
    pub power: Power,
    /// The power that was named, or else all of the player's: `done` and `ready` speak for these.
    pub all: Powers,
}

/// A line, read as far as its verb.
pub fn open(scenario: &Scenario, words: &mut Words) -> Result<(Option<Power>, Verb), Refusal> {
    let names = &scenario.names;
    let named = words
        .clone()
        .name(&names.verbs)
        .is_err()
        .then(|| words.name(&names.powers).ok())
        .flatten();
    Ok((named, words.name(&names.verbs)?))
}

/// Whether a line is well formed as an order of any chapter.
pub fn proofread(scenario: &Scenario, mut words: Words) -> Result<(), Refusal> {
    type Parse = fn(Verb, &mut Words, &Scenario) -> Result<(), Refusal>;
    let chapters: [(&[Verb], Parse); 5] = [
        (Preferences::VERBS, |verb, words, scenario| {
            let read = Preferences::default().read(verb, words, scenario);
            read.map_err(|error| error.refusal(scenario))
        }),
        (finances::VERBS, |verb, words, scenario| {
            finances::parse(verb, words, scenario).map(drop)
        }),
        (bidding::VERBS, |verb, words, scenario| {
            bidding::parse(verb, words, scenario).map(drop)
        }),
        (alliances::VERBS, |verb, words, scenario| {
            alliances::parse(verb, words, scenario).map(drop)
        }),
        (war::VERBS, |verb, words, scenario| {
            war::parse(verb, words, scenario).map(drop)
        }),
    ];
    let (_, verb) = open(scenario, &mut words)?;
    let readings = chapters.iter().filter(|(verbs, _)| verbs.contains(&verb));
    readings
        .map(|(_, parse)| parse(verb, &mut words.clone(), scenario))
        .reduce(Result::or)
        .unwrap_or(Ok(()))
}

pub fn sender(now: Situation, seat: Seat, named: Option<Power>) -> Result<Sender, OrderError> {
    let mine = now.scenario.seating.powers(seat);
    let among = |powers: Powers| mine.iter().copied().find(|&power| powers.contains(power));
    let power = match named {
        Some(power) => among(Powers::one(power)),
        None => [now.realm.awaiting(), now.realm.asked, Power::EVERY]
            .into_iter()
            .find_map(among),
    };
    Ok(Sender {
        power: power.ok_or(OrderError::NotYourPower)?,
        all: named.map_or_else(|| mine.iter().copied().collect(), Powers::one),
    })
}
