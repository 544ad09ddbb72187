//! The means that decide a game in which a player has several powers (rule 7.2).

use crate::engine::{Column, Panel, Span, list};
use crate::games::hre::{Power, Situation, scoring};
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
