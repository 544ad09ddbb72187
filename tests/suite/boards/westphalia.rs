//! Westphalia on a host's own areas. The properties play it too.

use chancery::engine::bot::Style;
use chancery::engine::simulate::StandingOrders;
use chancery::engine::{Chance, FileError, FileText, Options, Secret};
use chancery::games;

use super::{own_westphalia, says};
use crate::harness::POWERS;

fn fault(text: &str) -> FileError {
    let text = FileText::decode(text.as_bytes()).unwrap();
    games::find("westphalia")
        .unwrap()
        .load(&text, &Options::new())
        .err()
        .unwrap()
}

#[test]
fn a_fault_in_an_own_map_is_on_the_line_of_its_area() {
    let scenario = own_westphalia();
    let lone = |id: &str| {
        format!(
            "{id} = {{ name = \"{id}\", at = [1, 0], theatres = [\"netherlands\"], claims = [\"spain\"] }}\n"
        )
    };
    let kassel = lone("kassel").replace(" }", ", adjacent = [\"breda\"] }");
    for (text, area, cause) in [
        (
            scenario.replace("at = [0.1, 0.3], ", ""),
            "breda",
            "needs an `at`",
        ),
        (
            scenario.replace("[0.1, 0.3]", "[0.1, 30]"),
            "breda",
            "from 0 to 1",
        ),
        (
            scenario.replace("[0.1, 0.3]", "[nan, 0.3]"),
            "breda",
            "from 0 to 1",
        ),
        (
            scenario.clone() + &lone("texel"),
            "texel",
            "cannot be reached",
        ),
        (scenario.clone() + &lone("zone2"), "zone2", "only letters"),
        (
            scenario.clone() + &lone("texel").replace("\"netherlands\"", ""),
            "texel",
            "must be in a theatre",
        ),
        (
            scenario.replace("\"hague\", ", "\"hague\", \"kassel\", ") + &kassel,
            "hesse",
            "could be mistaken",
        ),
        (
            ('a'..='u').fold(scenario.clone(), |all, it| all + &lone(&format!("z{it}"))),
            "zu",
            "at most 32 areas",
        ),
    ] {
        let fault = fault(&text);
        says(&fault.cause, cause);
        says(
            text.lines().nth(fault.line.unwrap() - 1).unwrap(),
            &format!("{area} = "),
        );
    }
}

/// The six homes and up to 26 other areas, joined at random so that each theatre is whole.
fn any_map(chance: &mut Chance) -> String {
    let homes = POWERS.map(|power| match power {
        "france" => [true, true],
        "spain" | "dutch" => [false, true],
        _ => [true, false],
    });
    let lands = (0..*chance.pick(&[0, 2, 9, 26]).unwrap())
        .map(|_| *chance.pick(&[[true, false], [false, true]]).unwrap());
    let areas = Vec::from_iter(homes.into_iter().chain(lands));
    let id = |index: usize| {
        format!(
            "z{}{}z",
            char::from(b'a' + index as u8 / 8),
            char::from(b'a' + index as u8 % 8)
        )
    };
    let mut borders = Vec::new();
    for (theatre, area) in
        (0..2).flat_map(|theatre| (0..areas.len()).map(move |area| (theatre, area)))
    {
        let earlier =
            Vec::from_iter((0..area).filter(|&it| areas[it][theatre] && areas[area][theatre]));
        for _ in 0..=chance.below(3) {
            borders.extend(
                chance
                    .pick(&earlier)
                    .into_iter()
                    .flat_map(|&other| [(area, other), (other, area)]),
            );
        }
    }
    let entry = |(index, within): (usize, &[bool; 2])| {
        let theatres = Vec::from_iter(
            ["empire", "netherlands"]
                .into_iter()
                .zip(within)
                .filter(|it| *it.1)
                .map(|it| it.0),
        );
        let holders: &[&str] = if within[0] {
            &["austria", "bavaria", "france", "sweden"]
        } else {
            &["spain", "france", "dutch"]
        };
        let claims = Vec::from_iter((0..=chance.below(3)).map(|_| chance.pick(holders).unwrap()));
        let kind = match POWERS.get(index) {
            Some(power) => format!("home = {power:?}"),
            None if within[0] => format!(
                "claims = {claims:?}\nfaith = {:?}",
                chance.pick(&["catholic", "protestant"]).unwrap()
            ),
            None => format!("claims = {claims:?}"),
        };
        let adjacent = Vec::from_iter(borders.iter().filter(|it| it.0 == index).map(|it| id(it.1)));
        format!(
            "[area.{0}]\nname = {0:?}\nat = [0.{1}, 0.5]\ntheatres = {theatres:?}\n{kind}\nadjacent = {adjacent:?}\n",
            id(index),
            chance.below(99)
        )
    };
    own_westphalia().split("[area]").next().unwrap().to_owned()
        + &String::from_iter(areas.iter().enumerate().map(entry))
}

#[test]
fn bots_play_any_map_to_its_verdict() {
    for attempt in 0..40 {
        let seed = Secret(format!("map {attempt}")).seed([]);
        let text = any_map(&mut seed.stream("map"));
        let rules = games::find("westphalia")
            .unwrap()
            .load(&FileText::decode(text.as_bytes()).unwrap(), &Options::new());
        let rules = rules.unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
        let view = rules.start(seed).0.view(None);
        assert!(view.map().is_some() && view.forecast().is_some() && !view.panels().is_empty());
        for style in [Style::Sensible, Style::Random] {
            rules
                .simulate(seed, &[style], StandingOrders::Used)
                .unwrap_or_else(|failure| panic!("attempt {attempt}: {failure}"));
        }
    }
}
