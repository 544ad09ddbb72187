//! Where each seat is heading, and its chance of winning (`docs/forecast.md`).

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Column, Panel, Prose, Seat};

/// One viewer's forecast. Like all of a view, it rests on no secret of anyone else's.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// One for each seat, in order.
    pub prospects: Vec<Prospect>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub seat: Seat,
    /// Completes "Spain is heading for …", without a full stop.
    pub heading: Prose,
    /// Of being among the winners, from 0 to 1. `None` if the host has turned the chances off.
    pub chance: Option<f64>,
    /// What the fitted figures were worked out from. A finished game has none.
    pub bases: Vec<Basis>,
}

/// The inputs of one fitted formula.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Basis {
    /// Names the formula's [`Weights`].
    pub row: String,
    pub signals: Vec<f64>,
}

/// A game's fitted formulas, as `scripts/fit_forecast.py` writes them.
pub struct Weights(BTreeMap<String, Vec<f64>>);

impl Weights {
    /// For a file that is built into the program.
    pub fn built_in(file: &str) -> Self {
        Self(toml::from_str(file).expect("the fit writes lists of numbers"))
    }

    /// Each signal, times its weight.
    pub fn terms(&self, basis: &Basis) -> impl Iterator<Item = f64> {
        let weights = self.0.get(&basis.row).into_iter().flatten();
        weights
            .zip(&basis.signals)
            .map(|(weight, signal)| weight * signal)
    }

    pub fn sum(&self, basis: &Basis) -> f64 {
        self.terms(basis).sum()
    }
}

impl Forecast {
    /// The id of the panel that has a game's forecast.
    pub const PANEL: &str = "outlook";

    pub fn of(&self, seat: Seat) -> Option<&Prospect> {
        self.prospects.get(seat.index())
    }

    /// Adds the chances, if they are shown, to a panel whose rows are those of `seats`.
    pub fn add_chances(&self, panel: &mut Panel, seats: impl IntoIterator<Item = Seat>) {
        let chances = seats.into_iter().map(|seat| self.of(seat)?.chance);
        if let Some(chances) = chances.collect::<Option<Vec<_>>>() {
            panel.table.columns.insert(1, Column::number("Chance"));
            for (row, chance) in panel.table.rows.iter_mut().zip(chances) {
                row.insert(1, percent(chance).into());
            }
        }
    }
}

/// Only what is certain reads as 0% or 100%.
pub fn percent(chance: f64) -> String {
    match (100.0 * chance).round() {
        0.0 if chance > 0.0 => "under 1%".to_owned(),
        100.0 if chance < 1.0 => "over 99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// Such as "Your chance of winning would rise from 20% to 24%." `whose` opens the sentence.
pub fn chance_shift(whose: &str, before: f64, after: f64) -> String {
    let (old, new) = (percent(before), percent(after));
    if old == new {
        return format!("{whose} chance of winning would stay at {old}.");
    }
    let way = if after > before { "rise" } else { "fall" };
    format!("{whose} chance of winning would {way} from {old} to {new}.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_certain_reads_as_certain() {
        let shown = [0.0, 0.004, 0.125, 0.996, 1.0].map(percent);
        assert_eq!(shown, ["0%", "under 1%", "13%", "over 99%", "100%"]);
    }
}
