//! Decrees, sieges, captives and the mercenary pool.

use crate::engine::{Column, Panel, Prose, Rule, list};
use crate::games::hre::board::{gazetteer, table};
use crate::games::hre::{Arm, Situation, Whereabouts};
use crate::prose;

/// `None` while there is nothing to tell.
pub fn affairs(now: Situation) -> Option<Panel> {
    let notes: Vec<_> = decrees(now)
        .chain(sieges(now))
        .chain(captives(now))
        .collect();
    (!notes.is_empty()).then(|| Panel {
        notes,
        in_reports: true,
        ..table::panel("affairs", "The state of the war", Vec::new(), Vec::new())
    })
}

fn decrees(now: Situation) -> impl Iterator<Item = Prose> {
    let decrees = [
        (
            now.has_truce(),
            "A truce forbids the powers any attack in the Empire this turn.",
        ),
        (
            now.has_ban(),
            "A ban keeps French, Spanish and Swedish national units from entering others' provinces in the Empire this turn.",
        ),
        (
            now.congress.peace,
            "Peace is agreed: the game ends after this turn.",
        ),
    ];
    decrees
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, text)| text.into())
}

fn sieges(now: Situation) -> impl Iterator<Item = Prose> {
    now.realm.campaign.sieges.iter().map(move |siege| {
        prose![
            now.scenario.subject(siege.by),
            " has besieged ",
            now.scenario.fort_name(siege.fort),
            " since turn ",
            siege.began,
            ", with strength ",
            now.presence(siege.by, siege.fort.place),
            " against ",
            now.defence(siege.fort),
            ".",
        ]
    })
}

fn captives(now: Situation) -> impl Iterator<Item = Prose> {
    now.realm
        .leaders
        .iter()
        .filter_map(move |(leader, at)| match *at {
            Whereabouts::Captive(captor) => Some(prose![
                now.scenario.subject(captor),
                " holds ",
                &now.scenario[leader].name,
                " captive."
            ]),
            _ => None,
        })
}

pub fn pool(now: Situation) -> Panel {
    let scenario = now.scenario;
    let rows = scenario.mercenaries.iter().filter_map(|&(sides, all)| {
        let kind = |arm: Arm| format!("{} ({})", arm.noun(2), scenario.arms[arm].cost);
        let left = now.pool(sides.iter().next()?);
        Some(vec![
            prose![list(sides.iter().map(kind), "or")].capitalised(),
            left.into(),
            all.into(),
        ])
    });
    let columns = vec![
        Column::text("Units (price)"),
        Column::number("Left"),
        Column::number("Of"),
    ];
    let captains = scenario.leaders.select(|info| info.nation.is_none());
    let free = captains.filter(|leader| now.next_in_line(leader) == Some(leader));
    let names = list(
        free.iter()
            .map(|leader| gazetteer::leader(scenario, leader)),
        "and",
    );
    Panel {
        notes: Vec::from_iter((!free.is_empty()).then(|| prose!["Leaders for hire: ", names, "."])),
        rule: Some(Rule("3.6")),
        folded: true,
        ..table::panel("pool", "Mercenaries for hire", columns, rows.collect())
    }
}
