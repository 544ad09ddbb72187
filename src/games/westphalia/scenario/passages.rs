//! The parts of the rules page that list a scenario's tables, in Markdown. Its names hold no markup.

use super::Scenario;
use crate::engine::list;
use crate::games::westphalia::{Power, Track};

impl Scenario {
    pub fn passage(&self, name: &str) -> Option<String> {
        Some(match name.split_once('.') {
            Some(("home", id)) => self
                [self.homes[Power::ALL.into_iter().find(|it| it.id() == id)?]]
            .id
            .clone(),
            _ => match name {
                "recruits" => self
                    .powers
                    .values()
                    .map(|it| it.recruits)
                    .sum::<u32>()
                    .to_string(),
                "claims" => self.starting_claims(),
                "unrest" => self.unrest_deck(),
                "goals" => self.goal_table(),
                "arrears" => self.arrears_table(),
                _ => return None,
            },
        })
    }

    fn starting_claims(&self) -> String {
        let held = Power::ALL.into_iter().filter_map(|power| {
            let each =
                self.all_areas()
                    .iter()
                    .filter_map(|area| match self.claims[area].count(power) {
                        0 => None,
                        1 => Some(self[area].id.clone()),
                        count => Some(format!("{count} in {}", self[area].id)),
                    });
            Some(list(each, "and"))
                .filter(|it| !it.is_empty())
                .map(|areas| format!("{}: {areas}.", power.name()))
        });
        Vec::from_iter(held).join(" ")
    }

    fn unrest_deck(&self) -> String {
        let [tolerance, liberties] = [Track::Tolerance, Track::Liberties].map(|track| {
            let debts = list(
                self.unrest
                    .iter()
                    .filter(|it| it.track == track)
                    .map(|it| it.debt),
                "and",
            );
            if debts.is_empty() {
                "none".to_owned()
            } else {
                format!("costing {debts} debt")
            }
        });
        format!("Tolerance cards, {tolerance}; Liberties cards, {liberties}")
    }

    fn goal_table(&self) -> String {
        let rows = self.goals.iter().map(|it| {
            format!(
                "| {} | {} | {} | {} | {} | {} |\n",
                it.id, it.debt, it.ceded, it.liberties, it.tolerance, it.vp
            )
        });
        format!(
            "| goal | debt | ceded | Liberties | Tolerance | VP |\n|---|---|---|---|---|---|\n{}",
            String::from_iter(rows)
        )
    }

    fn arrears_table(&self) -> String {
        let (mut debts, mut rule, mut arrears) = (
            "| debt |".to_owned(),
            "|---|".to_owned(),
            "| arrears |".to_owned(),
        );
        for (index, row) in self.arrears.iter().enumerate() {
            debts += &match self.arrears.get(index + 1) {
                Some(next) if next.from - 1 == row.from => format!(" {} |", row.from),
                Some(next) => format!(" {}-{} |", row.from, next.from - 1),
                None => format!(" {}+ |", row.from),
            };
            rule += "---|";
            arrears += &format!(" {} |", row.add);
        }
        format!("{debts}\n   {rule}\n   {arrears}")
    }
}
