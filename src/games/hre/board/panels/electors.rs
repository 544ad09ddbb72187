//! The electors, and how they would vote.

use crate::engine::{Column, Panel, Prose, Rule};
use crate::games::hre::board::describe;
use crate::games::hre::{Card, Situation, alliances};
use crate::prose;

pub fn panel(now: Situation) -> Panel {
    let row = |card: Card| {
        vec![
            (&now.scenario[card].name).into(),
            describe::status(now, card).capitalised(),
        ]
    };
    let electors = now.scenario.cards.select(|card| card.elector);
    let columns = vec![Column::text("Elector"), Column::text("Holder")];
    Panel {
        notes: vec![likely_vote(now)],
        rule: Some(Rule("5.2")),
        ..Panel::new(
            "electors",
            "The electors",
            columns,
            electors.iter().map(row).collect(),
        )
    }
}

fn likely_vote(now: Situation) -> Prose {
    let tally = alliances::likely_vote(now);
    let mut candidates = Vec::from_iter(tally.iter().filter(|(_, votes)| **votes > 0));
    candidates.sort_by_key(|(_, votes)| std::cmp::Reverse(**votes));
    if candidates.is_empty() {
        return prose!["Nobody holds an elector, so there can be no vote."];
    }
    let shares = candidates
        .into_iter()
        .map(|(power, &votes)| prose![votes, " for ", now.scenario.mention(power)]);
    prose![
        "If allies voted together: ",
        Prose::list(shares, "and"),
        ". It takes ",
        now.scenario.alliances.majority,
        " to make an emperor or pass a decree.",
    ]
}
