//! The shipped scenarios against the drawing of the map, and against the rules page.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::json;

use super::{SHIPPED, Scenario};
use crate::engine::{FileText, Options, Rules};
use crate::games::hre::scoring::Feat;
use crate::games::hre::{Arm, Faith, HolyRomanEmpire, Power, Situation, Status, Whereabouts, war};

fn standard() -> Scenario {
    let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
    Scenario::load(&text, &Options::default()).unwrap()
}

#[test]
fn the_scenario_and_the_drawing_have_the_same_provinces_seas_and_cities() {
    #[derive(Deserialize)]
    struct Drawing {
        region: Vec<Region>,
    }
    #[derive(Deserialize)]
    struct Region {
        place: String,
        #[serde(default)]
        cities: Vec<City>,
    }
    #[derive(Deserialize)]
    struct City {
        name: String,
    }
    let drawing: Drawing = toml::from_str(include_str!("../../../../data/hre/map.toml")).unwrap();
    let drawn = drawing.region.iter().map(|region| {
        (
            &region.place,
            region.cities.iter().map(|city| &city.name).collect(),
        )
    });
    let drawn: BTreeMap<_, BTreeSet<_>> = drawn.collect();
    let scenario = standard();
    let listed = scenario
        .places
        .values()
        .map(|place| (&place.id, place.cities.iter().chain(&place.hanse).collect()));
    assert_eq!(drawn, listed.collect());
    assert_eq!(drawn.len(), drawing.region.len());
}

#[test]
fn every_province_is_on_exactly_one_card_and_no_sea_on_any() {
    let scenario = standard();
    for (place, info) in scenario.places.iter() {
        let cards = scenario.cards.select(|card| card.provinces.contains(place));
        assert_eq!(cards.len(), usize::from(!info.is_sea), "{}", info.id);
    }
}

#[test]
fn there_are_seven_electors() {
    let scenario = standard();
    let electors = scenario.cards.values().filter(|card| card.elector);
    let electors: Vec<_> = electors.map(|card| card.id.as_str()).collect();
    assert_eq!(
        electors,
        [
            "bohemia",
            "brandenburg",
            "cologne",
            "lower-palatinate",
            "mainz",
            "saxony-electorate",
            "trier"
        ]
    );
}

fn shipped(id: &str) -> Scenario {
    loaded(&Options::from([("scenario".into(), id.into())]))
}

fn loaded(options: &Options) -> Scenario {
    let text = FileText::decode(SHIPPED.chosen_in(options).unwrap().as_bytes()).unwrap();
    Scenario::load(&text, options).unwrap()
}

#[test]
fn a_new_game_is_balanced_and_another_name_is_refused() {
    assert!(
        SHIPPED
            .chosen_in(&Options::new())
            .unwrap()
            .starts_with("# The balanced")
    );
    assert_eq!(shipped(" Swedish").shipped, Some("Swedish"));
    let options = Options::from([("scenario".into(), "danish".into())]);
    let cause = SHIPPED.chosen_in(&options).unwrap_err().cause;
    assert!(cause.contains("balanced, swedish or standard"), "{cause}");
}

#[test]
fn the_balanced_one_keeps_every_figure_of_the_source() {
    let (standard, mut balanced) = (standard(), shipped("balanced"));
    balanced.bidding.influenced_factor = standard.bidding.influenced_factor;
    balanced.bidding.controlled_factor = standard.bidding.controlled_factor;
    assert_eq!(balanced.bidding, standard.bidding);
    assert_eq!(
        (balanced.finances, balanced.events, balanced.war),
        (standard.finances, standard.events, standard.war)
    );
    assert_eq!(
        (&balanced.cards, &balanced.opening),
        (&standard.cards, &standard.opening)
    );
    for power in Power::ALL {
        assert!(balanced.bonuses[power].starts_with(&standard.bonuses[power]));
    }
}

#[test]
fn the_rules_page_has_the_figures_in_which_they_differ() {
    let says = |row: String| {
        assert!(
            HolyRomanEmpire::ABOUT.rulebook.contains(&row),
            "the page lacks {row}"
        )
    };
    for id in ["balanced", "swedish", "standard"] {
        let it = shipped(id);
        let (prices, points) = (it.bidding, it.card_points);
        says(format!(
            "| `{id}` | {} and {} | {}, {} and {} | {} |",
            prices.influenced_factor,
            prices.controlled_factor,
            points.income,
            points.controlled,
            points.influenced,
            it.scoring.sudden_victory
        ));
    }
    for (players, partner) in (2..=6).flat_map(|it| [(it, "france"), (it, "sweden")]) {
        let handicaps = ["balanced", "swedish"].map(|id| {
            let options = json!({"scenario": id, "players": players, "palatine-partner": partner});
            let scenario = loaded(&serde_json::from_value(options).unwrap());
            let of = |power| {
                scenario.bonuses[power]
                    .iter()
                    .find(|it| it.feat == Feat::Always)
                    .map_or(0, |it| it.points)
                    .to_string()
            };
            Power::ALL.map(of).join(", ")
        });
        let with = if matches!(players, 3 | 4) {
            format!(", with {partner}")
        } else {
            String::new()
        };
        says(format!("| {players}{with} | {} |", handicaps.join(" | ")));
    }
}

#[test]
fn the_swedish_scenario_keeps_what_the_source_says_of_it() {
    let scenario = shipped("swedish");
    let (realm, names) = (&scenario.opening, &scenario.names);
    let now = Situation::new(&scenario, realm);
    let card = |id| realm.cards[names.cards.read(id).unwrap()];
    assert_eq!(
        (scenario.calendar.year(realm.turn), scenario.calendar.turns),
        (1630, 15)
    );
    assert_eq!(card("poland"), Status::Influenced(Power::Sweden));
    assert!(!war::sweden_is_bound(now));
    assert_eq!(card("mainz"), Status::Controlled(Power::Spain));

    assert_eq!(
        ["lower-palatinate", "upper-palatinate"].map(card),
        [Status::Controlled(Power::Bavaria); 2]
    );
    assert_eq!(scenario.powers[Power::Palatine].faith, Faith::Calvinist);
    for faith in [Faith::Calvinist, Faith::Lutheran, Faith::Catholic] {
        assert!(
            realm
                .held_by(Power::Palatine)
                .iter()
                .any(|card| now.faiths(card) == [faith])
        );
    }

    let conquests = realm
        .cards
        .select(|status| *status == Status::Conquered(Power::Austria));
    assert!(!conquests.is_empty());
    for place in conquests
        .iter()
        .flat_map(|card| scenario[card].provinces.iter())
    {
        let units = Vec::from_iter(realm.units_in(place).map(|unit| (unit.owner, unit.arm)));
        assert_eq!(units, [(Power::Austria.into(), Arm::Infantry)]);
    }

    assert!(
        realm
            .units
            .iter()
            .all(|unit| !unit.mercenary || now.spare(unit.owner, unit.arm) == 0)
    );
    let count = |power: Power, arm| {
        realm
            .units
            .iter()
            .filter(|it| it.nation() == Some(power.into()) && it.arm == arm)
            .count()
    };
    assert_eq!(
        (
            count(Power::France, Arm::Gendarme),
            count(Power::Sweden, Arm::EliteCavalry)
        ),
        (3, 2)
    );
    assert_eq!(realm.leaders[scenario.notables.mansfeld], Whereabouts::Dead);
    assert_eq!(
        realm.leaders[scenario.notables.wallenstein],
        Whereabouts::Waiting
    );
}
