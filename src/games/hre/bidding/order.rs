//! The orders of section 4, as they are written.

use super::{Bid, BidError, Dismissal, Lot};
use crate::engine::{Refusal, Words};
use crate::games::hre::Scenario;
use crate::games::hre::verb::Verb;

pub const VERBS: &[Verb] = &[
    Verb::Discharge,
    Verb::Assassinate,
    Verb::Bid,
    Verb::Cancel,
    Verb::Done,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Dismiss(Dismissal),
    Bid(Bid),
    /// The lines about one lot, or the whole of this round's order.
    Cancel(Option<Lot>),
    Done {
        all: bool,
    },
}

pub fn parse(verb: Verb, words: &mut Words, scenario: &Scenario) -> Result<Order, Refusal> {
    let order = match verb {
        Verb::Bid => Order::Bid(bid(words, scenario)?),
        Verb::Discharge => Order::Dismiss(discharge(words, scenario)?),
        Verb::Assassinate => {
            Order::Dismiss(Dismissal::Assassinate(words.name(&scenario.names.leaders)?))
        }
        Verb::Cancel if words.skip("all") || words.at_break() => Order::Cancel(None),
        Verb::Cancel => {
            words.skip("bid");
            Order::Cancel(Some(read_lot(words, scenario)?))
        }
        _ => Order::Done {
            all: words.skip("all"),
        },
    };
    words.end().map(|()| order)
}

pub fn read_lot(words: &mut Words, scenario: &Scenario) -> Result<Lot, Refusal> {
    words.skip("for");
    words.skip("the");
    if words.skip("marauders") {
        words.skip("in");
        words.name(&scenario.names.provinces).map(Lot::Marauders)
    } else {
        words.name(&scenario.names.lots)
    }
}

fn bid(words: &mut Words, scenario: &Scenario) -> Result<Bid, Refusal> {
    let mut bid = Bid::new(
        read_lot(words, scenario)?,
        words.total("a number of crowns")?,
    );
    let _ = words.skip("crowns") || words.skip("crown");
    loop {
        if bid.at.is_none() && words.skip("at") {
            bid.at = Some(words.name(&scenario.names.provinces)?);
        } else if bid.with.is_none() && words.skip("with") {
            bid.with = Some(words.name(&scenario.names.cards)?);
        } else if matches!(bid.lot, Lot::Leader(_)) || bid == Bid::new(bid.lot, bid.crowns) {
            return Ok(bid);
        } else {
            return Err(BidError::TermsNeedALeader.refusal(scenario));
        }
    }
}

fn discharge(words: &mut Words, scenario: &Scenario) -> Result<Dismissal, Refusal> {
    let names = &scenario.names;
    if words
        .peek()
        .is_none_or(|word| word.starts_with(char::is_alphabetic))
    {
        return words.name(&names.leaders).map(Dismissal::Discharge);
    }
    let count = words.number("a number of units")?;
    words.skip("mercenary");
    let arm = words.name(&names.arms)?;
    words.keyword("in")?;
    let place = words.name(&names.provinces)?;
    Ok(Dismissal::Units { count, arm, place })
}
