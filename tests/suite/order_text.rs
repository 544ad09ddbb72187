//! Order text as people type it: read as it was meant, or refused.

use std::sync::Arc;

use chancery::engine::{Author, Entry, FileText, Game, Options, Ruleset, Seat, Secret, Value};
use chancery::games;
use serde::Deserialize;

const FORD: &str = r#"
format = 1
id = "ford"
seats = ["north", "south"]
tracker = [{ id = "grain", scope = "seat", start = 5 }]
action = [{ id = "forage", inputs = { modifier = [-9, 9] }, steps = ["grain = grain + modifier"] }]
"#;

/// A file of `tests/inputs/`.
#[derive(Deserialize)]
struct Input {
    r#try: String,
    text: Option<String>,
    pack: Option<String>,
    game: Option<String>,
    means: Option<String>,
    position: Option<toml::Table>,
    #[serde(default)]
    may_refuse: bool,
    refusal_lacks: Option<String>,
}

fn inputs(kind: &str) -> Vec<Input> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let texts = paths.filter(|path| path.extension().unwrap() == "toml");
    let all = texts.map(|path| toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap());
    let found = Vec::from_iter(all.filter(|input: &Input| input.r#try == kind));
    assert!(!found.is_empty());
    found
}

fn table(pack: &str) -> Arc<dyn Ruleset> {
    let pack = FileText::decode(pack.as_bytes()).unwrap();
    let kind = games::find("table").unwrap();
    kind.load(&pack, &Options::new()).unwrap()
}

fn shipped(game: &str) -> Arc<dyn Ruleset> {
    games::find(game).unwrap().for_cases().unwrap()
}

/// The game after its first seat's order, under one version of the rules.
fn after(rules: &dyn Ruleset, version: u32, text: &str) -> Result<Box<dyn Game>, String> {
    let (mut game, _) = rules.start_under(version, Secret("text".into()).seed([]));
    let (seat, by, text) = (Seat(0), Author::Player, text.to_owned());
    let applied = game.apply(&Entry::Orders { seat, by, text });
    applied.map(|_| game).map_err(|why| why.to_string())
}

fn grain(version: u32, text: &str) -> Result<i64, String> {
    let game = after(&*table(FORD), version, text)?;
    match game.view(None).position()["north.grain"] {
        Value::Number(grain) => Ok(grain),
        _ => unreachable!(),
    }
}

fn refusal(game: &str, text: &str) -> String {
    shipped(game).proofread(text).expect_err(text).to_string()
}

/// The plan that one line leaves, as its owner reads it.
fn plan(rules: &dyn Ruleset, seat: &str, text: &str) -> String {
    let seat = rules.seats().iter().find(|it| it.id == seat).unwrap().seat;
    let view = rules
        .start(Secret("text".into()).seed([]))
        .0
        .view(Some(seat));
    let mut book = chancery::engine::standing::Book::default();
    match book.amend(&*view, text) {
        Ok(_) => book.get("plan-empire").unwrap().text.clone(),
        Err(refusal) => refusal.to_string(),
    }
}

#[test]
fn the_orders_among_the_inputs_come_out_right() {
    for input in inputs("order") {
        let rules = table(&input.pack.unwrap());
        match after(&*rules, rules.about().version(), &input.text.unwrap()) {
            Ok(game) => {
                for (key, value) in input.position.unwrap() {
                    let found = &game.view(None).position()[&key];
                    assert_eq!(found.to_string(), value.to_string());
                }
            }
            Err(why) => {
                assert!(input.may_refuse && why.contains("semicolon"), "{why}");
                assert!(!why.contains(&input.refusal_lacks.unwrap()), "{why}");
            }
        }
    }
}

#[test]
fn the_places_among_the_inputs_are_understood() {
    for input in inputs("place") {
        let (text, means) = (input.text.unwrap(), input.means.unwrap());
        let rules = shipped(&input.game.unwrap());
        let (opening, _) = text.rsplit_once(' ').unwrap();
        let plain = format!("{opening} {means}");
        assert_eq!(
            plan(&*rules, "spain", &text),
            plan(&*rules, "spain", &plain)
        );
    }
}

#[test]
fn a_sign_counts_however_it_is_typed() {
    for text in [
        "add grain - 2",
        "add grain: -2",
        "add grain\u{a0}−\u{a0}2",
        "add grain – 2",
        "add grain —2",
        "add grain \u{2011}2",
        "add grain (-2)",
        "add grain ➖ 2",
        "- add grain -2.",
        "**add grain -2**",
        "do forage - 2",
        "set grain = 3",
        "set grain -> 3",
        "set grain to + 3",
    ] {
        assert_eq!(grain(2, text), Ok(3), "{text}");
    }
    assert_eq!(grain(2, "add grain + 2"), Ok(7));
    assert_eq!(grain(2, "set grain -2"), Ok(-2));
    assert_eq!(grain(2, "set grain = - 2"), Ok(-2));
}

#[test]
fn a_number_that_could_mean_two_things_is_refused() {
    for (text, cause) in [
        ("set grain -= 2", "“-= 2” is not a plain number"),
        ("set grain += 2", "“+= 2” is not a plain number"),
        ("add grain -= 2", "“-= 2” is not a plain number"),
        ("set grain * 2", "“* 2” is not a plain number"),
        ("set grain / 2", "“/ 2” is not a plain number"),
        ("add grain ±2", "“± 2” is not a plain number"),
        ("add grain --2", "is not a plain number"),
        ("add grain 2-", "“2-” is not a plain number"),
        ("add grain 10%", "“10%” is not a plain number"),
        ("do forage < 2", "is not a plain number"),
        ("set grain +2", "Write “set grain to 2” or “add grain 2”"),
        ("set grain - 2", "Write “set grain to -2” or “add grain -2”"),
        ("add grain to 7", "takes a change, and not a new value"),
        ("add grain = 7", "takes a change, and not a new value"),
    ] {
        let refusal = grain(2, text).expect_err(text);
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    assert!(refusal("westphalia", "ships +2").contains("could mean 2, or 2 more"));
    assert!(refusal("hre", "bid savoy +2").contains("could mean 2, or 2 more"));
    assert!(refusal("westphalia", "ships - 2").contains("Leave out the dash"));
}

#[test]
fn a_question_a_comment_and_a_line_struck_out_are_no_orders() {
    for text in [
        "ready?",
        "# ready",
        "// ready",
        "> ready",
        "!ready",
        "~~ready~~",
        "ready ❌",
        "ready 👎🏽",
        "move saxony # bohemia",
        "move saxony <- bohemia",
    ] {
        assert!(
            refusal("westphalia", text).contains("may not be meant"),
            "{text}"
        );
    }
    assert!(refusal("westphalia", "move saxony -bohemia").contains("The sign before"));
}

#[test]
fn harmless_punctuation_is_passed_over() {
    for (game, text) in [
        ("westphalia", "Ready! 👍"),
        ("westphalia", "-ready"),
        ("westphalia", "move saxony -> bohemia - moravia"),
        ("westphalia", "move saxony-bohemia"),
        ("westphalia", "armies 8 + 5"),
        (
            "westphalia",
            "offer promise spain \"Why not?\"; with france",
        ),
        ("hre", "stand 75%"),
        ("hre", "march tilly with 4-infantry + 2 reiter to augsburg"),
        ("table", "roll 2d6 -d6 + -1"),
        ("table", "show #1"),
    ] {
        assert_eq!(shipped(game).proofread(text), Ok(()), "{text}");
    }
}

#[test]
fn an_old_game_reads_its_old_orders_as_it_did() {
    assert_eq!(grain(1, "add grain - 2"), Ok(7));
    assert_eq!(grain(1, "set grain -= 2"), Ok(2));
    assert_eq!(grain(1, "add grain to 7?"), Ok(12));
}

#[test]
fn places_answer_to_their_german_names_and_to_ue() {
    let rules = shipped("westphalia");
    for route in [
        "Böhmen Sachsen",
        "boehmen, sachsen",
        "BOHMEN sachs",
        "boh sax",
    ] {
        let plan = plan(&*rules, "austria", &format!("plan move {route}"));
        assert_eq!(plan, "move bohemia saxony", "{route}");
    }
    let rules = shipped("hre");
    for text in [
        "march tilly to Wuerttemberg Strasbourg Elsaß",
        "march tilly to Muenster Osnabrueck Koeln Kleve",
        "march tilly to Niederoesterreich Mähren Schlesien Kursachsen",
        "sail 1 from stockholm to Ostsee Pommern",
        "Bayern: bid Savoyen 6",
        "bid Siebenbuergen 2",
    ] {
        assert_eq!(rules.proofread(text), Ok(()), "{text}");
    }
}

#[test]
fn every_place_of_the_shipped_maps_answers_to_all_its_names() {
    let names = include_str!("../../data/place-names.txt").lines();
    let (mut tried, rules) = (0, ["westphalia", "hre"].map(shipped));
    for line in names.filter(|line| !line.starts_with('#')) {
        for (rules, verb) in rules.iter().zip(["avoid", "retreat"]) {
            let reads = |name: &str| rules.proofread(&format!("{verb} {name}")).is_ok();
            let is_label = |name| {
                rules
                    .about()
                    .scenario
                    .contains(&format!("]\nname = \"{name}\""))
            };
            if line.split(", ").any(is_label) {
                assert!(line.split(", ").all(reads), "{line}");
                tried += 1;
            }
        }
    }
    assert!(tried > 70, "{tried}");
}

#[test]
fn an_unknown_place_is_not_read_as_two() {
    assert_eq!(
        refusal("westphalia", "move Upper Saxony"),
        "“upper saxony” is not an area. Did you mean Saxony? \
         For Upper Palatinate and then Saxony, write both names in full."
    );
    for (game, text) in [
        ("westphalia", "move Upper Bavaria"),
        ("westphalia", "move West Flanders"),
        ("westphalia", "move Nieder-Sachsen"),
        ("hre", "march tilly to Baden-Württemberg"),
        ("hre", "march tilly to East Friesland"),
    ] {
        assert!(
            refusal(game, text).contains("write both names in full"),
            "{text}"
        );
    }
    for text in [
        "move upper, saxony",
        "move upper palatinate saxony",
        "move low sax hes",
    ] {
        assert_eq!(shipped("westphalia").proofread(text), Ok(()), "{text}");
    }
}
