//! The scenarios that ship with each game. Those that are games of their own, as packs are, have editions.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::parts::options;
use crate::engine::{Edition, FieldKind, HostOption, Kind, Options, Ruleset, Shipped};
use crate::games;

pub struct ShippedScenario {
    /// The value of the option that chooses it.
    pub id: String,
    pub edition: Edition,
    /// What chooses it, for the rules.
    pub options: Options,
    /// The same, for an address.
    pub query: String,
}

static BY_GAME: LazyLock<BTreeMap<&str, Vec<ShippedScenario>>> = LazyLock::new(|| {
    let of = |kind: &Kind| Some((kind.about.id, load(kind)?));
    games::ALL.iter().filter_map(of).collect()
});

/// Empty for a game that has no editions.
pub fn of(game: &str) -> &'static [ShippedScenario] {
    BY_GAME.get(game).map_or(&[], Vec::as_slice)
}

/// The ids of the scenarios that a game without editions ships.
pub fn variants(game: &str) -> Vec<String> {
    static BY_GAME: LazyLock<BTreeMap<&str, Vec<String>>> = LazyLock::new(|| {
        let of = |kind: &Kind| {
            let mut offered = kind.standard(&Options::new()).ok()?.options().into_iter();
            let option = offered.find(|it| it.field.name == Shipped::OPTION)?;
            Some((
                kind.about.id,
                options::choices(&option)
                    .into_iter()
                    .map(|it| it.value)
                    .collect(),
            ))
        };
        games::ALL.iter().filter_map(of).collect()
    });
    BY_GAME.get(game).cloned().unwrap_or_default()
}

/// The option that chooses among a game's editions: the first choice that its seats depend on.
pub fn chooser(rules: &dyn Ruleset) -> Option<HostOption> {
    rules.edition()?;
    let chooses =
        |it: &HostOption| it.shapes_seats && matches!(it.field.kind, FieldKind::Choice { .. });
    rules.options().into_iter().find(chooses)
}

fn load(kind: &Kind) -> Option<Vec<ShippedScenario>> {
    let option = chooser(kind.standard(&Options::new()).ok()?.as_ref())?;
    let shipped = options::choices(&option).into_iter().filter_map(|choice| {
        let id = choice.value;
        let options = Options::from([(option.field.name.to_string(), id.as_str().into())]);
        Some(ShippedScenario {
            edition: kind.standard(&options).ok()?.edition()?.clone(),
            query: format!("{}={id}", options::field_name(&option)),
            options,
            id,
        })
    });
    Some(shipped.collect())
}
