//! Hosts change the figures. Whatever scenario loads must play to its end.

use chancery::engine::bot::Style;
use chancery::engine::simulate::StandingOrders;
use chancery::engine::{Chance, FieldKind, FileText, Options, Secret};
use chancery::games;
use serde_json::json;

use crate::properties::Setup;
use crate::properties::setups::on_every_setup;

const PLAYED: u32 = 30;
const FIGURES: [&str; 8] = ["0", "1", "2", "3", "7", "12", "99", "999"];

/// The scenario with about four of its figures changed.
fn changed(scenario: &str, chance: &mut Chance) -> String {
    let mut parts = scenario.split("= ");
    let figures = parts
        .clone()
        .filter(|part| part.starts_with(|c: char| c.is_ascii_digit()))
        .count() as u32;
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        text += "= ";
        if rest.len() < part.len() && chance.one_in((figures / 4).max(4)) {
            text += chance.pick(&FIGURES).unwrap();
            text += rest;
        } else {
            text += part;
        }
    }
    text
}

on_every_setup!(a_changed_scenario_is_refused_with_its_line_or_plays_to_the_end);
fn a_changed_scenario_is_refused_with_its_line_or_plays_to_the_end(setup: &Setup) {
    let Setup {
        kind,
        scenario,
        options,
        ..
    } = setup;
    let mut played = 0;
    for attempt in 0..2000 {
        let seed = Secret(format!("scenario {attempt}")).seed([]);
        let text = changed(scenario.as_str(), &mut seed.stream("figures"));
        match kind.load(&FileText::decode(text.as_bytes()).unwrap(), options) {
            Err(fault) => assert!(
                fault.line.is_some() || fault.cause.contains("option"),
                "{fault}"
            ),
            Ok(rules) => {
                let outcome = rules.simulate(seed, &[Style::Random], StandingOrders::Unused);
                outcome.unwrap_or_else(|failure| panic!("attempt {attempt}: {failure}"));
                played += 1;
            }
        }
        if played == PLAYED {
            break;
        }
    }
    assert!(played == PLAYED, "only {played} scenarios loaded");
}

#[test]
fn a_figure_of_the_wrong_kind_is_refused_in_plain_words() {
    let kind = games::find("hre").unwrap();
    for (right, wrong, cause) in [
        ("turns = 15", "turns = \"15\"", "must be a whole number"),
        ("turns = 15", "turns = 15.0", "must be a whole number"),
        ("points = -10", "points = -1000", "out of range"),
        ("forest = true", "forest = \"yes\"", "true or false"),
        ("name = \"Berg\"", "name = 7", "text in quotes"),
        ("cities = [\"Nancy\"]", "cities = \"Nancy\"", "a list"),
    ] {
        let text = kind.about.scenario.replacen(right, wrong, 1);
        let text = FileText::decode(text.as_bytes()).unwrap();
        let fault = kind.load(&text, &Options::new()).err().unwrap();
        assert!(fault.cause.contains(cause), "{wrong}: {fault}");
    }
}

#[test]
fn a_host_who_chose_a_short_game_is_still_offered_a_long_one() {
    let options = Setup::new("hre", json!({"turns": 3})).rules().options();
    let turns = options.iter().find(|it| it.field.name == "turns").unwrap();
    assert_eq!(turns.value, "3");
    assert_eq!(turns.field.kind, FieldKind::Number { min: 1, max: 15 });
}
