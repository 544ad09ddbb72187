//! A game's Rules tab has its own figures.

use chancery::engine::editor::Draft;
use chancery::engine::{FileText, Options};
use chancery::games;
use serde_json::json;

use super::{own_westphalia, says};
use crate::harness::{Browser, Server, Table};

async fn rules_of(server: &Server, game: &str, scenario: &str) -> String {
    let table = Table::hosted(server, json!({"game": game, "scenario": scenario})).await;
    let browser = Browser::new(&table.moderator);
    let links = browser
        .open(&table.page(""))
        .await
        .attributes(".tabs a[href^='/rules']", "href");
    browser.open(&links[0]).await.text("article")
}

#[tokio::test]
async fn westphalias_rules_have_the_games_figures_tables_and_areas() {
    let server = Server::start().await;
    let scenario = own_westphalia()
        .replace("france_debt = 20", "france_debt = 15")
        .replace("claim_cost = 1", "claim_cost = 2");
    let rules = rules_of(
        &server,
        "westphalia",
        &scenario.replace("\"majesty\"", "\"glory\""),
    )
    .await;
    for own in [
        "its debt is below 15 [R",
        "needs more than 2 units",
        "Netherlands (hague)",
        "Bavaria: rhineland.",
        "glory2816336",
        "debt0-34-7",
    ] {
        says(&rules, own);
    }
    assert!(
        !rules.contains("17 (20)")
            && !rules.contains("pomerania")
            && !rules.contains("goal, balanced")
    );
    says(
        &Browser::new(&server)
            .open("/rules/westphalia")
            .await
            .text("article"),
        "its debt is below 17 (20)",
    );
}

#[tokio::test]
async fn the_empires_rules_have_the_games_figures() {
    let server = Server::start().await;
    let scenario = games::find("hre")
        .unwrap()
        .about
        .scenario
        .replace("march_halves = 8", "march_halves = 9");
    let (head, rest) = scenario.split_once("[card_points]").unwrap();
    let as_first_released = format!("{head}{}", &rest[rest.find("[handicap]").unwrap()..]);
    let rules = rules_of(&server, "hre", &as_first_released).await;
    for own in [
        "have 4.5 movement points",
        "once a power has 75 points",
        "0 points for each card that it controls",
        "Price of an employed leader6",
    ] {
        says(&rules, own);
    }
}

/// The page's own figure is the first number in the mark, and the standard scenario's any that follows in brackets.
#[test]
fn every_marked_figure_is_a_scenarios_and_reads_as_the_one_that_ships() {
    let words = ["zero", "one", "two", "three", "four"];
    for kind in games::ALL.iter().filter(|kind| kind.about.id != "table") {
        let text: FileText = kind.standard_scenario(&Options::new()).unwrap();
        let (draft, rules) = (
            Draft::read(&text).unwrap(),
            kind.load(&text, &Options::new()).unwrap(),
        );
        let marks = Vec::from_iter(kind.about.rulebook.split("<data value=\"").skip(1));
        assert!(marks.len() > 50);
        for mark in marks {
            let (name, usual) = mark
                .split_once("</data>")
                .unwrap()
                .0
                .split_once("\">")
                .unwrap();
            let key = name.split(' ').next().unwrap();
            let own = rules
                .passage(key)
                .or(draft.text_at(key))
                .unwrap_or_else(|| panic!("no figure {key}"));
            let Ok(own) = own.parse::<f64>() else {
                continue;
            };
            let first = usual.split(' ').next().unwrap().to_lowercase();
            let usual = words
                .iter()
                .position(|it| *it == first)
                .map_or_else(|| first.parse().unwrap(), |it| it as f64);
            assert_eq!(
                if name.ends_with("halves") && name.contains(' ') {
                    own / 2.0
                } else {
                    own
                },
                usual,
                "{key}"
            );
        }
    }
}
