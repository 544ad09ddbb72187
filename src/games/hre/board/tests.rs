use std::sync::Arc;

use super::*;
use crate::engine::{FileText, Options, Panel, Viewer};
use crate::games::hre::scenario::SHIPPED;
use crate::games::hre::war::{Effort, Fort, Siege};
use crate::games::hre::{
    Alliance, Arm, Card, Owner, Place, Power, Realm, Scenario, State, Status, Step, View,
    Whereabouts,
};

fn opening(viewer: Power) -> View {
    let file = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
    let scenario = Arc::new(Scenario::load(&file, &Options::default()).unwrap());
    let viewer = Viewer::Seat(scenario.seating.seat(viewer));
    View::new(&scenario, &State::new(&scenario), viewer)
}

fn changed(viewer: Power, change: impl FnOnce(&Scenario, &mut Realm)) -> View {
    let mut view = opening(viewer);
    change(&view.scenario, Arc::make_mut(&mut view.realm));
    view
}

fn place(scenario: &Scenario, id: &str) -> Place {
    scenario.names.places.read(id).unwrap()
}

fn card(scenario: &Scenario, id: &str) -> Card {
    scenario.names.cards.read(id).unwrap()
}

/// Bavaria has marched through Lower Bohemia, looted it, and shut Thurn up in Prague.
fn siege_of_prague() -> View {
    changed(Power::Bavaria, |scenario, realm| {
        let path = ["bavaria", "lower-bohemia", "upper-bohemia"].map(|id| place(scenario, id));
        let [home, road, prague] = path;
        let bavaria = Owner::Power(Power::Bavaria);
        for unit in realm.units.iter_mut().filter(|unit| unit.place == home) {
            unit.place = prague;
        }
        let tilly = scenario.names.leaders.read("tilly").unwrap();
        realm.leaders[tilly] = Whereabouts::Serving(bavaria, prague);
        realm.campaign.efforts.push((
            tilly,
            Effort {
                spent: 6,
                ..Effort::default()
            },
        ));
        realm.campaign.paths = vec![(bavaria, path.into()), (bavaria, vec![home, road])];
        realm.campaign.sieges.push(Siege {
            fort: Fort::from(prague),
            by: Power::Bavaria,
            began: 1,
            latest: 1,
        });
        realm.in_city.insert(prague);
        realm.taken[road] = Some(Power::Bavaria);
        realm.looted.push((road, 2));
        realm.step = Step::Movement;
    })
}

/// A panel's rows, their cells joined by bars, then its notes.
fn lines(panels: Vec<Panel>, id: &str) -> Vec<String> {
    let Panel { table, notes, .. } = panels.into_iter().find(|panel| panel.id == id).unwrap();
    let rows = table.rows.iter().map(|row| {
        assert_eq!(row.len(), table.columns.len());
        Vec::from_iter(row.iter().map(ToString::to_string)).join(" | ")
    });
    rows.chain(notes.iter().map(ToString::to_string)).collect()
}

fn map(view: &View) -> String {
    super::map(view).standalone()
}

/// The element that draws a place, with its title.
fn shape<'a>(svg: &'a str, id: &str) -> &'a str {
    let key = format!("data-place=\"{id}\"");
    svg.lines().find(|line| line.contains(&key)).unwrap()
}

#[test]
fn every_layer_draws_every_place_once_and_refers_to_nothing_missing() {
    let view = siege_of_prague();
    for (layer, _) in LAYERS {
        let svg = map_layer(&view, layer).unwrap().standalone();
        assert_eq!(svg.matches("class=\"place\"").count(), 85 + 3);
        assert!(!svg.contains(" style="));
        for reference in svg.split("#map-").skip(1) {
            let id = reference.split(['"', ')']).next().unwrap();
            assert_eq!(svg.matches(&format!(" id=\"map-{id}\"")).count(), 1, "{id}");
        }
    }
    assert_eq!(map_layer(&view, LAYERS[0].0), Some(super::map(&view)));
    assert_eq!(map_layer(&view, "weather"), None);
    assert!(is_drawn("baltic") && !is_drawn("atlantis"));
}

#[test]
fn every_city_has_a_site() {
    let view = opening(Power::Spain);
    let svg = map(&view);
    let places = view.scenario.places.values();
    for city in places.flat_map(|place| place.cities.iter().chain(&place.hanse)) {
        assert!(svg.contains(&format!("\"italic\">{city}<")), "{city}");
    }
}

#[test]
fn a_map_has_labels_of_its_own_only_where_its_scenario_changes_a_name() {
    let drawn = |text: &str| {
        let text = FileText::decode(text.as_bytes()).unwrap();
        let scenario = Arc::new(Scenario::load(&text, &Options::default()).unwrap());
        let view = View::new(&scenario, &State::new(&scenario), Viewer::Public);
        super::map(&view).linked().to_owned()
    };
    for name in ["balanced", "swedish", "standard"] {
        let options = Options::from_iter([("scenario".to_owned(), name.into())]);
        let svg = drawn(SHIPPED.chosen_in(&options).unwrap());
        assert!(svg.contains("#map-labels") && !svg.contains(">Prague<"));
    }
    let svg = drawn(&Scenario::STANDARD.replace("\"Carniola\"", "\"Krain\""));
    assert!(!svg.contains("#map-labels") && !svg.contains("Carniola<"));
    assert!(svg.contains(">Krain<") && svg.contains(">Prague<"));
}

#[test]
fn a_pattern_tells_apart_the_ways_to_have_a_card() {
    let pattern = |status| {
        let svg = map(&changed(Power::Spain, |scenario, realm| {
            realm.cards[card(scenario, "mark")] = status
        }));
        let (_, rest) = svg.split_once("#map-area-mark\" fill=\"url(#map-")?;
        Some(rest.split_once(')')?.0.to_owned())
    };
    let mansfeld = opening(Power::Spain).scenario.notables.mansfeld;
    assert_eq!(pattern(Status::Controlled(Power::Spain)), None);
    assert_eq!(
        pattern(Status::Influenced(Power::Spain)).unwrap(),
        "influenced"
    );
    assert_eq!(
        pattern(Status::Conquered(Power::Spain)).unwrap(),
        "conquered"
    );
    assert_eq!(pattern(Status::Ceded(mansfeld)).unwrap(), "ceded");
}

#[test]
fn a_siege_is_drawn_and_told() {
    let view = siege_of_prague();
    let (svg, quiet) = (map(&view), map(&opening(Power::Bavaria)));
    let more = |text: &str| svg.matches(text).count() - quiet.matches(text).count();
    for symbol in ["siege", "walled", "looted", "taken-bavaria"] {
        assert_eq!(more(&format!("\"#map-{symbol}\"")), 1, "{symbol}");
    }
    assert_eq!(
        more("z\" fill=\"#217cad\""),
        2,
        "a road marched twice has one arrow"
    );
    assert!(shape(&svg, "upper-bohemia").contains(
        "Prague is besieged by Bavaria. Bavaria, strength 3: 1 elite cavalry, 1 elite infantry and 1 infantry, \
         under Tilly (1). The Palatine, strength 1 inside the walls: 1 elite infantry, under Thurn."
    ));
    assert!(
        shape(&svg, "lower-bohemia").contains("Taken by Bavaria. Looted until the end of turn 2.")
    );
    assert_eq!(
        lines(panels(&view), "armies")[..2],
        [
            "Bavaria | Pappenheim (1) and Maximilian: no units | 0 | 4",
            "Upper Bohemia | Tilly (1): 1 elite cavalry, 1 elite infantry and 1 infantry | 3 | 1",
        ]
    );
}

#[test]
fn a_power_counts_the_minors_that_it_controls_and_not_those_it_influences() {
    let powers = lines(panels(&opening(Power::Spain)), "powers");
    // Austria has 1 infantry and the 10 Poles; Spain's tercios and fleets count double.
    assert!(powers[0].ends_with("| 11 | 0"), "{}", powers[0]);
    assert!(powers[1].ends_with("| 8 | 4"), "{}", powers[1]);
    assert!(powers[5].ends_with("| 7 | 0"), "{}", powers[5]);
}

#[test]
fn alliances_and_the_likely_vote_are_told() {
    let view = changed(Power::Spain, |scenario, realm| {
        realm.alliance[Power::Austria] = Some(Alliance::CatholicLeague);
        realm.alliance[Power::Spain] = Some(Alliance::CatholicLeague);
        realm.cards[card(scenario, "brandenburg")] = Status::Influenced(Power::Spain);
    });
    assert_eq!(
        lines(panels(&view), "powers")[6],
        "Austria is emperor. Catholic League: Austria and Spain."
    );
    assert_eq!(
        lines(panels(&view), "electors")[7],
        "If allies voted together: 4 for Austria and 2 for the Palatine. It takes 4 to make an emperor or pass a decree."
    );
}

#[test]
fn the_pool_is_what_is_not_on_the_map() {
    let view = changed(Power::Spain, |scenario, realm| {
        let band = scenario.unit(Owner::Marauders, Arm::Reiter, true, place(scenario, "mark"));
        realm.units.push(band);
    });
    // Eight begin in play.
    assert_eq!(
        lines(panels(&view), "pool")[2],
        "Reiters (2) or infantry (2) | 37 | 46"
    );
    assert!(shape(&map(&view), "mark").contains("The marauders, strength 1: 1 reiter."));
}

#[test]
fn the_chart_runs_from_the_lowest_score_to_the_highest() {
    assert_eq!(
        table_page(&opening(Power::Spain), "scores").unwrap().chart,
        None
    );
    let view = changed(Power::Spain, |_, realm| {
        let scores =
            |austria| Power::each(|power| if power == Power::Austria { austria } else { 7 });
        realm.results.scores = vec![(1, scores(0)), (2, scores(20)), (3, scores(40))];
    });
    let scores = table_page(&view, "scores").unwrap();
    assert!(
        scores
            .chart
            .unwrap()
            .contains("points=\"46 360 273 222 500 84 \"")
    );
    assert_eq!(
        lines(scores.panels, "annals")[1],
        "2 | 20 | 7 | 7 | 7 | 7 | 7"
    );
}

#[test]
fn the_annexes_list_every_card_and_place() {
    let view = opening(Power::Spain);
    assert!(
        TABLE_PAGES
            .iter()
            .all(|(id, _)| table_page(&view, id).is_some())
    );
    let states = lines(table_page(&view, "states").unwrap().panels, "states");
    assert_eq!(
        states[0],
        "Alsace | 1 | Catholic | Controlled by Spain | Loyal to Spain. | –"
    );
    assert_eq!(
        lines(table_page(&view, "forces").unwrap().panels, "places").len(),
        88
    );
}

#[test]
fn every_figure_has_a_label() {
    use crate::engine::View as _;
    let view = opening(Power::Spain);
    assert!(
        view.figures()
            .keys()
            .all(|key| view.figure_label(key) != *key)
    );
    assert_eq!(view.figure_label("spain.crowns"), "Spanish crowns");
    assert_eq!(view.figure_label("units.north-sea"), "Units in North Sea");
}
