//! What a seat has, in a form that can be kept and compared with what it has later.

use serde::{Deserialize, Serialize};

/// None of it is secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holdings {
    /// Named things, such as cards. One that is held twice is listed twice.
    pub things: Vec<String>,
    /// What goes before a list of them, such as "territory in ". It may be empty.
    pub lead: String,
    /// Such as `("units", 4)`. More is better.
    pub assets: Vec<(String, u32)>,
    /// Less is better.
    pub burdens: Vec<(String, u32)>,
}

/// A figure that has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shift {
    pub figure: String,
    pub from: u32,
    pub to: u32,
    pub is_gain: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GainsAndLosses {
    pub lead: String,
    pub gained: Vec<String>,
    pub lost: Vec<String>,
    pub shifts: Vec<Shift>,
}

impl Holdings {
    pub fn since(&self, before: &Self) -> GainsAndLosses {
        let assets = shifts(&before.assets, &self.assets, true);
        let burdens = shifts(&before.burdens, &self.burdens, false);
        GainsAndLosses {
            lead: self.lead.clone(),
            gained: surplus(&self.things, &before.things),
            lost: surplus(&before.things, &self.things),
            shifts: assets.chain(burdens).collect(),
        }
    }
}

/// What `these` have beyond `those`, each named once.
fn surplus(these: &[String], those: &[String]) -> Vec<String> {
    let copies = |among: &[String], thing| among.iter().filter(|&it| it == thing).count();
    let firsts = these
        .iter()
        .enumerate()
        .filter(|(index, thing)| !these[..*index].contains(thing));
    let more = firsts.filter_map(|(_, thing)| {
        match copies(these, thing).saturating_sub(copies(those, thing)) {
            0 => None,
            1 => Some(thing.clone()),
            many => Some(format!("{thing} (×{many})")),
        }
    });
    more.collect()
}

fn shifts(
    before: &[(String, u32)],
    now: &[(String, u32)],
    more_is_better: bool,
) -> impl Iterator<Item = Shift> {
    now.iter().filter_map(move |(figure, to)| {
        let &(_, from) = before
            .iter()
            .find(|(name, from)| name == figure && from != to)?;
        Some(Shift {
            figure: figure.clone(),
            from,
            to: *to,
            is_gain: (*to > from) == more_is_better,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_differences_are_named() {
        let holdings = |things: &[&str], units, debt| Holdings {
            things: things.iter().map(|&it| it.to_owned()).collect(),
            lead: String::new(),
            assets: vec![("units".into(), units), ("prestige".into(), 1)],
            burdens: vec![("debt".into(), debt)],
        };
        let before = holdings(&["Hesse", "Saxony", "Saxony", "Alsace"], 6, 9);
        let change = holdings(&["Saxony", "Alsace", "Bohemia", "Bohemia"], 4, 7).since(&before);
        assert_eq!(change.gained, ["Bohemia (×2)"]);
        assert_eq!(change.lost, ["Hesse", "Saxony"]);
        let shifts = change
            .shifts
            .iter()
            .map(|it| (&*it.figure, it.from, it.to, it.is_gain));
        assert_eq!(
            Vec::from_iter(shifts),
            [("units", 6, 4, false), ("debt", 9, 7, true)]
        );
    }
}
