//! The means that decide a game in which a player has several powers (rule 7.2).

use crate::engine::{Column, Panel, Prose, Span, list};
use crate::games::hre::{Power, Situation, Step, View, scoring};
use crate::prose;

/// `None` if every player has one power.
pub fn panel(now: Situation) -> Option<Panel> {
    now.scenario.seating.has_means().then(|| {
        let scores = Power::each(|power| scoring::score(now, power));
        let rows = scoring::means(now.scenario, &scores)
            .into_iter()
            .map(|(powers, mean)| {
                let parts = list(powers.iter().map(|&power| scores[power]), "and");
                vec![
                    now.scenario.player(powers),
                    parts.into(),
                    Span::Strong(mean.to_string()).into(),
                ]
            });
        let columns = vec![
            Column::text("Player"),
            Column::number("Scores"),
            Column::number("Mean"),
        ];
        Panel {
            notes: vec![prose!["The player with the highest mean wins."]],
            ..Panel::new("means", "Who is winning", columns, rows.collect()).reported()
        }
    })
}

/// For a player of several powers: its mean, and in the talks whether its powers are enemies.
pub fn briefing(view: &View) -> Vec<Prose> {
    let now = view.situation();
    let Some(first) = view
        .mine
        .iter()
        .next()
        .filter(|_| view.mine.len() > 1 && now.realm.step != Step::Over)
    else {
        return Vec::new();
    };
    let means = scoring::means(
        now.scenario,
        &Power::each(|power| scoring::score(now, power)),
    );
    let (own, others): (Vec<_>, Vec<_>) = means
        .into_iter()
        .partition(|(powers, _)| powers.contains(&first));
    let score = own
        .first()
        .zip(others.first())
        .map(|((_, own), (_, best))| {
            prose![
                "You score ",
                Span::Strong(own.to_string()),
                ", the mean of your powers. Your best rival has ",
                best.to_string(),
                "."
            ]
        });
    let is_divided = now.realm.is_talks() && !(view.mine - now.realm.side(first)).is_empty();
    let warning =
        is_divided.then(|| prose!["Your own powers are hostile to each other until they ally."]);
    score.into_iter().chain(warning).collect()
}
