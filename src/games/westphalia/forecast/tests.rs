//! The heading against real games in which nobody does anything, and the fitted weights.

use super::heading::{Heading, USUAL_FLEET};
use crate::engine::{Author, Entry, FileText, Game, Kind, Need, Options, Secret, Value};
use crate::games::westphalia::{Europe, Power, Scenario, Situation, Westphalia};

fn new_game(scenario: &str, seed: u32) -> Box<dyn Game> {
    let options = Options::from([("scenario".into(), scenario.into())]);
    let rules = Kind::of::<Westphalia>().standard(&options).unwrap();
    rules.start(Secret(seed.to_string()).seed([])).0
}

fn give_a_default(game: &mut dyn Game) -> Option<()> {
    let seat = game.progress().awaiting.iter().next()?;
    let mut prompts = game.view(Some(seat)).bare_prompts().into_iter();
    let prompt = prompts.find(|it| it.need == Need::Owed)?;
    // The heading expects the Dutch to keep a fleet at sea, as far as their units last.
    let fleets = (1..=USUAL_FLEET)
        .rev()
        .filter(|_| prompt.key == "ships")
        .map(|ships| format!("ships {ships}"));
    let by = Author::Default;
    let mut orders = fleets.chain([prompt.default.clone()]);
    assert!(orders.any(|text| game.apply(&Entry::Orders { seat, by, text }).is_ok()));
    Some(())
}

#[test]
fn the_heading_is_where_standing_still_leads() {
    let scenario =
        Scenario::load(&FileText::decode(Scenario::STANDARD.as_bytes()).unwrap()).unwrap();
    let start = Europe::at_start(&scenario);
    let heading = Heading::of(Situation::new(&scenario, &start));
    let ends = Vec::from_iter((0..40).map(|seed| {
        let mut game = new_game("standard", seed);
        while give_a_default(&mut *game).is_some() {}
        game.view(None).position()
    }));
    for power in Power::ALL {
        let debts = ends
            .iter()
            .map(|end| match end[&format!("{}.debt", power.id())] {
                Value::Number(debt) => debt,
                ref other => panic!("{other}"),
            });
        let (mean, foreseen) = (
            debts.sum::<i64>() / 40,
            i64::from(heading.account(power).after()),
        );
        assert!(
            (mean - foreseen).abs() <= 3,
            "{power:?}: {foreseen}, and really {mean}"
        );
    }
    assert!(heading.account(Power::Spain).after() >= scenario.figures.victory.spain_debt);
}

#[test]
fn every_position_of_a_game_has_fitted_weights() {
    let weights = include_str!("../../../../data/westphalia/forecast.toml");
    for scenario in ["balanced", "standard"] {
        let mut game = new_game(scenario, 1);
        while give_a_default(&mut *game).is_some() {
            for reader in [None, Some(Power::Austria.seat())] {
                let prospects = game.view(reader).forecast().unwrap().prospects;
                for basis in prospects.iter().flat_map(|it| &it.bases) {
                    assert!(
                        basis.row.starts_with(scenario)
                            && weights.contains(&format!("\"{}\" =", basis.row)),
                        "{}",
                        basis.row
                    );
                }
            }
        }
    }
}
