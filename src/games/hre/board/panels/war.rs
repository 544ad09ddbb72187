//! Decrees, sieges, captives and the mercenary pool.

use crate::engine::{Column, Panel, Prose, Rule, list};
use crate::games::hre::board::describe;
use crate::games::hre::{Arm, Power, Situation, Whereabouts, war};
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
        ..Panel::new("affairs", "The state of the war", Vec::new(), Vec::new())
    })
}

fn decrees(now: Situation) -> impl Iterator<Item = Prose> {
    let decree = now
        .realm
        .decree()
        .map(|decree| prose!["By the Diet's decree, this turn ", decree.effect(), "."]);
    let peace = now
        .realm
        .congress
        .peace
        .then(|| prose!["Peace is agreed: the game ends after this turn."]);
    decree.into_iter().chain(peace)
}

fn sieges(now: Situation) -> impl Iterator<Item = Prose> {
    now.realm.campaign.sieges.iter().map(move |siege| {
        prose![
            now.scenario.subject(siege.by),
            " has besieged ",
            war::fort_name(now.scenario, siege.fort),
            " since turn ",
            siege.began,
            ", with strength ",
            war::presence(now, siege.by, siege.fort.place),
            " against ",
            war::defence(now, siege.fort),
            ".",
        ]
    })
}

fn captives(now: Situation) -> impl Iterator<Item = Prose> {
    Power::ALL.into_iter().filter_map(move |captor| {
        let held = now
            .realm
            .leaders
            .select(|at| *at == Whereabouts::Captive(captor));
        let names = list(held.iter().map(|leader| &now.scenario[leader].name), "and");
        (!held.is_empty())
            .then(|| prose![now.scenario.subject(captor), " holds ", names, " captive."])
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
        free.iter().map(|leader| describe::leader(scenario, leader)),
        "and",
    );
    Panel {
        notes: Vec::from_iter((!free.is_empty()).then(|| prose!["Leaders for hire: ", names, "."])),
        rule: Some(Rule("3.6")),
        folded: true,
        ..Panel::new("pool", "Mercenaries for hire", columns, rows.collect())
    }
}
