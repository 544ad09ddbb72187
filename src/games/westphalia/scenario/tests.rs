//! The two scenarios that ship.

use super::{Scenario, chosen_in};
use crate::engine::case::Case;
use crate::engine::{FileText, Kind, Options, Rules};
use crate::games::westphalia::{Power, Westphalia};

const KIND: Kind = Kind::of::<Westphalia>();

fn load(name: &str) -> Scenario {
    Scenario::load(&FileText::decode(chosen_in(&choosing(name)).unwrap().as_bytes()).unwrap())
        .unwrap()
}

fn choosing(value: impl Into<serde_json::Value>) -> Options {
    Options::from([("scenario".to_owned(), value.into())])
}

#[test]
fn the_forum_games_opening_comes_out_under_both() {
    let file = include_bytes!("../../../../tests/cases/westphalia/forum-opening.toml");
    let case = Case::parse(FileText::decode(file).unwrap()).unwrap();
    for name in ["balanced", "standard"] {
        let rules = KIND.standard(&choosing(name)).unwrap();
        assert_eq!(rules.referee(&case).unwrap().failures, [], "{name}");
    }
}

#[test]
fn the_balanced_one_changes_only_our_own_figures() {
    let (standard, mut balanced) = (load("standard"), load("balanced"));
    assert_ne!(balanced.arrears, standard.arrears);
    for debt in 20..=27 {
        assert_eq!(balanced.arrears(debt, 0), standard.arrears(debt, 0));
    }

    for power in Power::ALL {
        balanced.powers[power].debt = standard.powers[power].debt;
    }
    balanced.figures.tracks = standard.figures.tracks;
    balanced.figures.victory.france_debt = standard.figures.victory.france_debt;
    assert_eq!(balanced.powers, standard.powers);
    assert_eq!(balanced.figures, standard.figures);
}

#[test]
fn a_new_game_is_balanced_and_a_case_is_standard() {
    let in_force = |options| KIND.standard(&options).unwrap().options().remove(0).value;
    assert_eq!(in_force(Options::new()), "balanced");
    assert_eq!(in_force(choosing(" Standard")), "standard");
    assert_eq!(KIND.for_cases().unwrap().options()[0].value, "standard");
}

#[test]
fn a_hosts_own_file_is_neither() {
    let own = chosen_in(&Options::new())
        .unwrap()
        .replace("army = 8", "army = 9");
    let rules = KIND.load(&FileText::decode(own.as_bytes()).unwrap(), &Options::new());
    assert_eq!(rules.unwrap().options(), []);
}

#[test]
fn any_other_option_is_refused_by_name() {
    let cause = |options| KIND.standard(&options).err().unwrap().cause;
    assert!(cause(choosing("fair")).contains("balanced or standard"));
    assert!(cause(choosing(2)).contains("balanced or standard"));
    assert!(cause(Options::from([("rounds".into(), 5.into())])).contains("“rounds”"));
}

#[test]
fn the_rules_page_has_the_figures_of_both() {
    let without_tags = Westphalia::ABOUT
        .rulebook
        .split('<')
        .map(|it| it.split_once('>').map_or(it, |(_, text)| text));
    let page = String::from_iter(without_tags);
    let page = page.split_whitespace();
    let page = page.collect::<Vec<_>>().join(" ");
    let says = |text: String| assert!(page.contains(&text), "the page lacks {text}");
    let joined = |figures: &[u32], between| {
        let figures: Vec<_> = figures.iter().map(u32::to_string).collect();
        figures.join(between)
    };
    let (balanced, standard) = (load("balanced"), load("standard"));
    for scenario in [&balanced, &standard] {
        for card in &scenario.goals {
            let figures = [card.debt, card.ceded, card.liberties, card.tolerance];
            says(format!("| {} | {} |", card.id, joined(&figures, " | ")));
        }
        let arrears: Vec<_> = scenario.arrears.iter().map(|row| row.add).collect();
        says(format!("| arrears | {} |", joined(&arrears, " | ")));
        says(joined(&scenario.commerce, ", "));
    }
    let both = |figure: &dyn Fn(&Scenario) -> u32| {
        format!("{} ({})", figure(&balanced), figure(&standard))
    };
    for power in Power::ALL {
        says(format!("| {} |", both(&|it| it.powers[power].debt)));
    }
    says(format!(
        "Tolerance starts at {}",
        both(&|it| it.figures.tracks.tolerance)
    ));
    says(format!(
        "Liberties at {}",
        both(&|it| it.figures.tracks.liberties)
    ));
    says(format!(
        "below {}",
        both(&|it| it.figures.victory.france_debt)
    ));
}
