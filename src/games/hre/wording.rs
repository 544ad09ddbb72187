//! An order as a player who uses forms would say it.

use super::alliances::{Motion, Vote};
use super::verb::Verb;
use super::{Preferences, Scenario, alliances, bidding, finances, order, war};
use crate::engine::Words;

/// It does not ask which step the game is at, so a verb that two share is worded for both.
pub fn describe(scenario: &Scenario, mut line: Words) -> Option<String> {
    let (named, verb) = order::open(scenario, &mut line).ok()?;
    let rest = &mut line;
    let words = match verb {
        Verb::Done if rest.skip("all") => "Seal the orders, and pass any later rounds".into(),
        Verb::Done => "Seal the orders".into(),
        Verb::Cancel => "Take back a sealed line".into(),
        Verb::Withdraw if rest.is_empty() => war::Order::Withdraw.words(scenario),
        _ if Preferences::VERBS.contains(&verb) => "Change a standing order".into(),
        _ if finances::VERBS.contains(&verb) => match finances::parse(verb, rest, scenario).ok()? {
            finances::Order::Add(line) => line.label(scenario),
            _ => return None,
        },
        _ if bidding::VERBS.contains(&verb) => match bidding::parse(verb, rest, scenario).ok()? {
            bidding::Order::Bid(bid) => {
                format!("Bid {} for {}", bid.offer(scenario), bid.lot.name(scenario))
            }
            bidding::Order::Dismiss(dismissal) => dismissal.words(scenario),
            _ => return None,
        },
        _ if alliances::VERBS.contains(&verb) => {
            of_the_talks(alliances::parse(verb, rest, scenario).ok()?)
        }
        _ => war::parse(verb, rest, scenario).ok()?.words(scenario),
    };
    Some(match named {
        Some(power) => scenario.seating.label(power, words),
        None => words,
    })
}

fn of_the_talks(order: alliances::Order) -> String {
    use alliances::Order;
    match order {
        Order::Ready { firm: false } => "Ready".into(),
        Order::Ready { firm: true } => "Ready, whatever is agreed".into(),
        Order::Unready => "Not ready after all".into(),
        Order::Offer { .. } => "Make an offer".into(),
        Order::Reply(reply, _) => reply.words().into(),
        Order::Leave => "Leave the alliance".into(),
        Order::Call(Motion::Election) => "Call an election".into(),
        Order::Call(Motion::Diet(decree)) => format!("Call a diet on a {}", decree.id()),
        Order::Vote(Vote::Candidate(power)) => format!("Vote for {}", power.in_sentence()),
        Order::Vote(Vote::Assent(true)) => "Vote in favour".into(),
        Order::Vote(Vote::Assent(false)) => "Vote against".into(),
    }
}
