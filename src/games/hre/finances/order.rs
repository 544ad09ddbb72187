//! The orders of section 3, as they are written.

use super::line::MAX_UNITS;
use super::{Batch, FinanceError, Line};
use crate::engine::{Lexicon, Refusal, Words};
use crate::games::hre::verb::Verb;
use crate::games::hre::{Place, Scenario};

pub const VERBS: &[Verb] = &[
    Verb::Convert,
    Verb::Yield,
    Verb::Unpaid,
    Verb::Cede,
    Verb::Upgrade,
    Verb::Buy,
    Verb::Leader,
    Verb::Rebuild,
    Verb::Hire,
    Verb::Cancel,
    Verb::Done,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Add(Line),
    /// By its number in the ledger, from 1.
    Cancel(usize),
    CancelAll,
    Done,
}

pub fn parse(verb: Verb, words: &mut Words, scenario: &Scenario) -> Result<Order, Refusal> {
    let order = match verb {
        Verb::Done => {
            words.skip("all");
            Order::Done
        }
        Verb::Cancel if words.skip("all") => Order::CancelAll,
        Verb::Cancel => Order::Cancel(words.number("a line's number, or “all”")? as usize),
        _ => Order::Add(line(verb, words, scenario)?),
    };
    words.end().map(|()| order)
}

fn line(verb: Verb, words: &mut Words, scenario: &Scenario) -> Result<Line, Refusal> {
    let names = &scenario.names;
    Ok(match verb {
        Verb::Unpaid => Line::Unpaid(batch(words, scenario, &names.places)?),
        Verb::Yield => Line::Yield(batch(words, scenario, &names.provinces)?),
        Verb::Buy => Line::Buy(batch(words, scenario, &names.provinces)?),
        Verb::Hire => Line::Hire(batch(words, scenario, &names.provinces)?),
        Verb::Upgrade => Line::Upgrade(words.name(&names.cards)?),
        Verb::Convert => Line::Convert(words.name(&names.cards)?),
        Verb::Cede => {
            let card = words.name(&names.cards)?;
            words.keyword("to")?;
            Line::Cede(card, words.name(&names.leaders)?)
        }
        Verb::Leader => {
            let leader = words.name(&names.leaders)?;
            words.keyword("in")?;
            Line::Leader(leader, words.name(&names.provinces)?)
        }
        _ => {
            words.skip("in");
            Line::Rebuild(words.name(&names.provinces)?)
        }
    })
}

fn batch(
    words: &mut Words,
    scenario: &Scenario,
    places: &Lexicon<Place>,
) -> Result<Batch, Refusal> {
    let count = words.number("a number of units")?;
    if !(1..=MAX_UNITS).contains(&count) {
        return Err(FinanceError::BatchSize.refusal(scenario));
    }
    let arm = words.name(&scenario.names.arms)?;
    words.keyword("in")?;
    Ok(Batch {
        count,
        arm,
        place: words.name(places)?,
    })
}
