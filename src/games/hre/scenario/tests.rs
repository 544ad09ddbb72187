//! The standard scenario against the drawing of the map, and against the rules page.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::Scenario;
use crate::engine::{FileText, Options};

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
