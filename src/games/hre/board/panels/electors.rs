//! The electors, and how they would vote.

use crate::engine::{Column, Panel, Rule};
use crate::games::hre::board::{gazetteer, table};
use crate::games::hre::{Card, Situation};

pub fn panel(now: Situation) -> Panel {
    let row = |card: Card| {
        vec![
            (&now.scenario[card].name).into(),
            gazetteer::status(now, card).capitalised(),
        ]
    };
    let electors = now.scenario.cards.select(|card| card.elector);
    let columns = vec![Column::text("Elector"), Column::text("Holder")];
    Panel {
        rule: Some(Rule("5.2")),
        ..table::panel(
            "electors",
            "The electors",
            columns,
            electors.iter().map(row).collect(),
        )
    }
}
