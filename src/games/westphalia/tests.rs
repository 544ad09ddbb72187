//! Scenario errors, the wording of refusals and news, and secrecy. The rules have case files.

use super::{Power, Powers, Scenario, Westphalia};
use crate::engine::case::Case;
use crate::engine::{Audience, Author, Entry, FileText, Kind, Secret};

fn text(file: &str) -> FileText {
    FileText::decode(file.as_bytes()).unwrap()
}

#[test]
fn a_bad_scenario_names_its_line_and_cause() {
    for (good, bad, cause) in [
        ("army = 8", "army = 0", "0 must be from 1 to 99"),
        ("fleet = 6", "flete = 6", "unknown field `flete`"),
        ("from = 8,", "from = 3,", "must begin at 0 and ascend"),
        (
            "id = \"faith\"",
            "id = \"Solvency\"",
            "two goals are called solvency",
        ),
        (
            "[\"gelderland\", \"holland\"]",
            "[\"gelderland\", \"holland\", \"artois\"]",
            "artois does not border groningen",
        ),
        (
            "claims = [\"sweden\"]",
            "claims = [\"spain\"]",
            "spain cannot hold a claim in the Empire",
        ),
        (
            "name = \"Moravia\"",
            "name = \"Saxony Hesse\"",
            "could be mistaken for saxony",
        ),
        (
            "home = \"sweden\"",
            "home = \"austria\"",
            "austria has two homes",
        ),
    ] {
        let before = &Scenario::STANDARD[..Scenario::STANDARD.find(good).unwrap()];
        let error = Scenario::load(&text(&Scenario::STANDARD.replacen(good, bad, 1))).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
        assert_eq!(
            error.line,
            Some(before.matches('\n').count() + 1),
            "{error}"
        );
    }
}

/// A case's failures, and then its report.
fn play(case: &str) -> String {
    let case = Case::parse(text(&format!("game = 'westphalia'\n{case}"))).unwrap();
    let rules = Kind::of::<Westphalia>().for_cases().unwrap();
    let outcome = rules.referee(&case).unwrap();
    let failures = outcome.failures.iter().map(ToString::to_string);
    let news = outcome
        .report
        .events
        .iter()
        .map(|event| event.prose.to_string());
    failures.chain(news).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_refusal_gives_the_rule_and_what_would_work() {
    for (order, refusal) in [
        (
            "austria: move lower",
            "“lower” could mean Lower Palatinate or Lower Saxony.",
        ),
        (
            "austria: move hesse",
            "Austria cannot enter Hesse: it does not border Austria (rule 4.2). From Austria you can reach Bavaria, Bohemia, Moravia or Swabia.",
        ),
        (
            "dutch: halt",
            "The game is waiting for Austria to move, claim or halt.",
        ),
    ] {
        let told = play(&format!("start = 'military'\norders = ['{order}']"));
        assert!(told.contains(refusal), "{told}");
    }
}

#[test]
fn a_battle_is_told_with_its_arithmetic() {
    let told = play(
        include_str!("../../../tests/cases/westphalia/battle-tie.toml")
            .split_once('\n')
            .unwrap()
            .1,
    );
    let battle = "Sweden attacks with 8 + 2 + 4 = 14; Austria defends with 7 × 2 = 14. Austria wins the tie.";
    assert!(told.contains(battle), "{told}");
}

#[test]
fn only_its_parties_notice_a_private_offer() {
    let rules = Kind::of::<Westphalia>().for_cases().unwrap();
    let (mut game, _) = rules.start(Secret("test".into()).seed([]));
    let order = |power: Power, text: &str| Entry::Orders {
        seat: power.seat(),
        by: Author::Player,
        text: text.into(),
    };
    let unknown = game
        .apply(&order(Power::Sweden, "accept spain"))
        .unwrap_err();
    // The Dutch hold no card, which Spain must not learn.
    let applied = game
        .apply(&order(Power::Spain, "offer card 6 dutch to spain"))
        .unwrap();
    let parties = Powers::pair(Power::Spain, Power::Dutch);
    assert_eq!(applied.noticed, Some(Audience::Only(parties.seats())));
    let code = game
        .view(Some(Power::Spain.seat()))
        .deals()
        .unwrap()
        .offers()
        .remove(0)
        .code;
    for guess in ["spain", &code] {
        assert_eq!(
            game.apply(&order(Power::Sweden, &format!("accept {guess}")))
                .unwrap_err(),
            unknown
        );
    }
    let public = game.view(None).position();
    assert!(
        ["dutch.cards", "deck.commerce", "deck.unrest"]
            .iter()
            .all(|key| !public.contains_key(*key))
    );
}
