//! Each power's score item by item, and the scores of past turns.

use crate::engine::{Column, Panel, Prose, Rule, Span, list};
use crate::games::hre::board::panels::players;
use crate::games::hre::board::table::label;
use crate::games::hre::scoring::Mean;
use crate::games::hre::{Power, Situation, scoring};
use crate::prose;

/// The standings, past turns if there are any, and a sheet for each power.
pub fn panels(now: Situation) -> Vec<Panel> {
    let mut panels = Vec::from_iter(players::panel(now));
    panels.push(standings(now));
    panels.extend(Power::ALL.map(|power| sheet(now, power)));
    panels.extend(by_turn(now));
    panels
}

fn standings(now: Situation) -> Panel {
    let mut sheets = Power::ALL.map(|power| (power, scoring::score_sheet(now, power)));
    sheets.sort_by_key(|(_, sheet)| -sheet.total());
    let rows = sheets.iter().map(|(power, sheet)| {
        vec![
            label(now, *power),
            sheet.cards.into(),
            (sheet.total() - sheet.cards).into(),
            sheet.total().into(),
        ]
    });
    let mut columns = vec![Column::text("Power")];
    columns.extend(["States", "Bonuses", "Score"].map(Column::number));
    let scenario = now.scenario;
    let mut notes = vec![prose![
        "The highest score wins after turn ",
        scenario.calendar.turns,
        ", or after a turn in which a power reaches ",
        scenario.scoring.sudden_victory,
        ". A power scores ",
        scoring::card_scoring(scenario),
        ".",
    ]];
    if scenario.seating.has_means() {
        notes.push("A player of several powers scores their mean.".into());
    }
    Panel {
        notes,
        rule: Some(Rule("7.2")),
        ..Panel::new("standings", "As things stand", columns, rows.collect())
    }
}

fn sheet(now: Situation, power: Power) -> Panel {
    let sheet = scoring::score_sheet(now, power);
    let mut rows = vec![vec!["Its states".into(), "–".into(), sheet.cards.into()]];
    rows.extend(sheet.lines.iter().map(|line| {
        let earned = if line.times == 0 {
            "–".into()
        } else {
            line.points().into()
        };
        vec![
            Prose::from(&line.bonus.text).capitalised(),
            line.bonus.points.into(),
            earned,
        ]
    }));
    let strong = |text: String| Span::Strong(text).into();
    rows.push(vec![
        strong("Score".into()),
        Prose::default(),
        strong(sheet.total().to_string()),
    ]);
    let columns = vec![
        Column::text("For"),
        Column::number("Worth"),
        Column::number("Points"),
    ];
    Panel::new(power.id(), power.name(), columns, rows)
}

fn by_turn(now: Situation) -> Option<Panel> {
    let results = &now.realm.results.scores;
    let players = || {
        now.scenario
            .seating
            .each()
            .filter(|powers| powers.len() > 1)
    };
    let rows = results.iter().map(|(turn, scores)| {
        let means = players()
            .map(|powers| Span::Strong(Mean::of(powers, |power| scores[power]).to_string()).into());
        std::iter::once((*turn).into())
            .chain(scores.values().map(|&score| score.into()))
            .chain(means)
            .collect()
    });
    let mut columns = vec![Column::text("Turn")];
    columns.extend(Power::ALL.map(|power| Column::number(power.name())));
    columns.extend(players().map(|powers| {
        Column::number(format!(
            "Mean of {}",
            list(powers.iter().map(|it| it.name()), "and")
        ))
    }));
    (!results.is_empty()).then(|| Panel::new("annals", "Scores by turn", columns, rows.collect()))
}
