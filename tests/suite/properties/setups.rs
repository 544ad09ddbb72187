//! Every game, scenario and pack that ships, with each option that changes play.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chancery::engine::{FieldKind, FileText, Kind, Options, Ruleset, Seat};
use chancery::games;
use serde_json::{Value, json};

use super::table::Table;

/// Hands one of the two lists of set-ups to the macro `$make`.
///
/// `hre` and `westphalia` are what a new game has. A table would run for 999 turns. The quicker a
/// set-up's games are, the more [times](Setup::times) it plays each property's number of them.
macro_rules! setups {
    (with_deals, $make:ident, $($with:tt)*) => {
        $crate::properties::setups::$make! { $($with)*;
            westphalia: 10 * "westphalia" {},
            westphalia_standard: 10 * "westphalia" {"scenario": "standard"},
            westphalia_own_map: 4 * "westphalia" {} in &crate::boards::own_westphalia(),
            hre: 1 * "hre" {},
            hre_of_5: 2 * "hre" {"players": 5, "turns": 3, "bidding-rounds": 2},
            hre_of_4: 2 * "hre" {"players": 4, "turns": 3, "scenario": "standard"},
            hre_swedish: 1 * "hre" {"scenario": "swedish", "turns": 9},
            hre_of_3: 2 * "hre" {"players": 3, "turns": 3, "palatine-partner": "sweden", "bidding-rounds": 1},
            hre_of_2: 2 * "hre" {"players": 2, "turns": 3, "fragile-tercios": false},
            hre_tactical: 1 * "hre" {"players": 4, "turns": 2, "tactical-battles": true} in &crate::tactical::skirmishes(),
        }
    };
    (tables, $make:ident, $($with:tt)*) => {
        $crate::properties::setups::$make! { $($with)*;
            table_plain: 4 * "table" {"last_turn": 20},
            table_of_12: 4 * "table" {"seats": "a,b,c,d,e,f,g,h,i,j,k,l", "first_turn": 9997},
            table_demo: 4 * "table" {"pack": "demo", "last_turn": 20},
            table_eia: 4 * "table" {"pack": "eia", "last_turn": 4},
            table_ahd: 4 * "table" {"pack": "ahd", "last_turn": 10},
            table_1812: 4 * "table" {"pack": "1812", "last_turn": 10},
            table_everything: 4 * "table" {} in crate::boxed::EVERYTHING,
        }
    };
}

/// Makes a test of `fn $property(&Setup)` for each set-up, named `$property::SETUP`.
macro_rules! on_every_setup {
    ($property:ident) => {
        $crate::properties::setups::on_every_setup!($property, with_deals, tables);
    };
    ($property:ident, $($list:ident),+) => {
        mod $property {
            $($crate::properties::setups::setups!($list, as_tests, $property);)+
        }
    };
}

macro_rules! as_tests {
    ($property:ident; $($name:ident: $times:literal * $game:literal $options:tt $(in $file:expr)?,)+) => {$(
        #[test]
        fn $name() {
            let setup = $crate::properties::Setup::new($game, serde_json::json!($options));
            super::$property(&setup$(.with_file($file))?.times($times));
        }
    )+};
}

macro_rules! as_list {
    (; $($name:ident: $times:literal * $game:literal $options:tt $(in $file:expr)?,)+) => {
        vec![$(Setup::new($game, json!($options))$(.with_file($file))?),+]
    };
}

pub(crate) use {as_list, as_tests, on_every_setup, setups};

/// What a host creates a game with.
pub struct Setup {
    pub kind: &'static Kind,
    pub scenario: FileText,
    pub options: Options,
    pub(super) times: u64,
}

impl Setup {
    pub fn new(game: &str, options: Value) -> Self {
        let kind = games::find(game).unwrap();
        let options = serde_json::from_value(options).unwrap();
        Self {
            kind,
            scenario: kind.standard_scenario(&options).unwrap(),
            options,
            times: 1,
        }
    }

    pub fn with_file(self, text: &str) -> Self {
        let scenario = FileText::decode(text.as_bytes()).unwrap();
        Self { scenario, ..self }
    }

    pub fn times(self, times: u64) -> Self {
        Self { times, ..self }
    }

    pub fn rules(&self) -> Arc<dyn Ruleset> {
        self.kind.load(&self.scenario, &self.options).unwrap()
    }
}

fn all() -> Vec<Setup> {
    let mut all = setups!(with_deals, as_list,);
    all.extend(setups!(tables, as_list,));
    all
}

/// Scenarios and packs are among the choices, so a new one cannot be left out.
#[test]
fn every_game_and_every_choice_of_a_host_has_a_setup() {
    let all = all();
    for game in games::ALL.iter().map(|kind| kind.about.id) {
        let own = Vec::from_iter(all.iter().filter(|setup| setup.kind.about.id == game));
        assert!(!own.is_empty(), "{game} has no set-up");
        let offered = Vec::from_iter(own.iter().flat_map(|setup| setup.rules().options()));
        let mut in_force = BTreeMap::<_, BTreeSet<_>>::new();
        for option in &offered {
            let values = in_force.entry(&option.field.name).or_default();
            values.insert(&option.value);
        }
        for field in offered.iter().map(|option| &option.field) {
            let (name, values) = (&field.name, &in_force[&field.name]);
            assert!(values.len() > 1, "{game} never varies {name}");
            // The last turn only cuts a game short, however few a scenario has to choose from.
            for value in few_values(&field.kind)
                .into_iter()
                .filter(|_| name != "turns")
            {
                assert!(values.contains(&value), "{game} lacks {name} = {value}");
            }
        }
    }
}

/// All that a field can be, if that can be listed.
fn few_values(kind: &FieldKind) -> Vec<String> {
    match kind {
        FieldKind::Choice { choices } => choices.iter().map(|it| it.value.clone()).collect(),
        &FieldKind::Number { min, max } if max - min < 10 => {
            (min..=max).map(|it| it.to_string()).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn deals_and_standing_orders_are_tried_wherever_there_are_any() {
    for setup in setups!(tables, as_list,) {
        let view = Table::new(&setup.rules(), 0).game.view(Some(Seat(0)));
        assert!(view.deals().is_none() && view.standing().is_none());
    }
}
