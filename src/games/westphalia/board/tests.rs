use std::sync::Arc;

use resvg::tiny_skia::Pixmap;

use super::*;
use crate::engine::board::Pictures;
use crate::engine::{FileText, Id, Panel, Span};
use crate::games::westphalia::deals::{Pledge, Promise};
use crate::games::westphalia::{
    Army, Claims, Europe, Goal, Goals, Power, Powers, Scenario, Step, TradedCard, View, ending,
};
use crate::render;

fn opening() -> View {
    let file = FileText::decode(include_bytes!("../../../../data/westphalia/scenario.toml"));
    let scenario = Scenario::load(&file.unwrap()).unwrap();
    View {
        europe: Arc::new(Europe::at_start(&scenario)),
        scenario: Arc::new(scenario),
        me: None,
        goals: None,
        hand: None,
        sealed: None,
        offers: Default::default(),
        decks: None,
        shows_chances: true,
    }
}

/// A battle in Saxony with a third army standing by, after marches in both theatres.
fn campaign() -> View {
    let mut view = opening();
    let area = |id| view.scenario.area(id).unwrap();
    let europe = Arc::make_mut(&mut view.europe);
    for (army, route) in [
        (
            Army::Sweden,
            "pomerania brandenburg lower-saxony hesse saxony",
        ),
        (Army::Austria, "moravia silesia saxony"),
        (
            Army::Bavaria,
            "swabia lower-palatinate franconia upper-palatinate saxony",
        ),
        (Army::FranceEmpire, "lorraine lower-palatinate alsace"),
        (Army::FranceNetherlands, "artois flanders zeeland"),
        (Army::Dutch, "brabant zeeland"),
        (Army::Spain, "limburg gelderland limburg"),
    ] {
        europe.walk(army, &Vec::from_iter(route.split(' ').map(area)));
    }
    europe.claims[area("saxony")].transfer(Power::Austria, Power::Sweden);
    europe.claims[area("saxony")].transfer(Power::Austria, Power::Bavaria);
    europe.claims[area("flanders")].transfer(Power::Spain, Power::France);
    europe.recatholicized.insert(area("upper-palatinate"));
    europe.ships = 5;
    europe.step = Step::March { army: Army::Sweden };
    view
}

fn changed(mut view: View, change: impl FnOnce(&mut Europe)) -> View {
    change(Arc::make_mut(&mut view.europe));
    view
}

fn panel(view: &View, id: &str) -> Panel {
    let mut all = panels(view).into_iter().chain(forecast_working(view));
    all.find(|panel| panel.id == id).unwrap()
}

/// A panel's rows, their cells joined by bars, then its notes.
fn lines(view: &View, id: &str) -> Vec<String> {
    let Panel { table, notes, .. } = panel(view, id);
    let rows = table.rows.iter().map(|row| {
        assert_eq!(row.len(), table.columns.len());
        Vec::from_iter(row.iter().map(ToString::to_string)).join(" | ")
    });
    rows.chain(notes.iter().map(ToString::to_string)).collect()
}

fn goal(view: &View, id: &str) -> Goal {
    let mut goals = view.scenario.all_goals();
    goals.find(|&goal| view.scenario[goal].id == id).unwrap()
}

fn holding(view: View, kept: &str, other: &str) -> View {
    let drawn = vec![goal(&view, kept), goal(&view, other)];
    let kept = Some(drawn[0]);
    let goals = Some(Goals { drawn, kept });
    View { goals, ..view }
}

fn map(view: &View) -> String {
    super::map(view, &Pictures::default()).standalone()
}

#[test]
fn the_opening_outlook_is_sections_2_5_and_6_by_hand() {
    let view = View {
        shows_chances: false,
        ..opening()
    };
    assert_eq!(
        lines(&view, "outlook")[..6],
        [
            "Austria | 25 | secret | Needs Bavaria and Spain to win",
            "Bavaria | 15 | 4 | Needs 11 less debt",
            "Spain | 36 | 24 | Needs 12 less debt",
            "France | 24 | 19 | Needs 5 less debt, and the Dutch to win",
            "Sweden | 4 | 7 | On course",
            "Dutch | 6 | – | Needs a trade agreement",
        ]
    );
    // Its arrears are 3, 4, 6 and 8.
    let sum = "14 owed + 21 for arrears + 2 for the last roll − 7 for Empire taxes − 4 for forces − 1 for prestige = 25";
    assert!(lines(&view, "sums")[0].contains(sum));
}

#[test]
fn only_austria_is_measured_against_its_own_goal() {
    let public = changed(opening(), |europe| europe.tolerance = 3);
    assert!(lines(&public, "outlook")[0].ends_with("25 | secret | Needs Bavaria and Spain to win"));
    let cards = lines(&public, "goals").concat();
    assert!(!cards.contains("kept") && !cards.contains("drawn"));

    let own = holding(public.clone(), "solvency", "faith");
    assert!(lines(&own, "outlook")[0].contains("25 | 12 | Needs 13 less debt"));
    let cards = lines(&own, "goals");
    assert!(cards[0].starts_with("Solvency (kept) | 12 | 22 | 8 | 8 | 1"));
    assert!(cards[3].starts_with("Faith (drawn)") && cards[3].ends_with("Tolerance lowered by 1"));
    assert_eq!(map(&own), map(&public));
}

#[test]
fn only_the_dutch_see_the_values_in_their_hand() {
    let public = changed(opening(), |europe| {
        (europe.hand_size, europe.ships) = (2, 1)
    });
    let dutch = "Dutch | 9 | 8 + 1 ship | 2 | 5";
    assert_eq!(lines(&public, "powers")[5], format!("{dutch} | 2 unseen"));
    let hand = Some(vec![3, 6]);
    let own = View { hand, ..public };
    assert_eq!(lines(&own, "powers")[5], format!("{dutch} | 3, 6"));
}

#[test]
fn powers_are_listed_in_turn_order() {
    let view = changed(opening(), |europe| europe.turn_order.swap(0, 2));
    assert_eq!(lines(&view, "powers")[0], "Spain | 17 | 8 | 5 | 9 | –");
}

#[test]
fn the_realm_shows_truces_and_promises() {
    let view = changed(opening(), |europe| {
        europe.truces = vec![Powers::pair(Power::France, Power::Bavaria)];
        let (by, pledge) = (Power::Dutch, Pledge::NoAttack(Power::Spain));
        europe.promises = vec![Promise { by, pledge }];
    });
    assert_eq!(
        lines(&view, "realm")[3..],
        [
            "Truce | Bavaria and France",
            "Pool | 24 units, 5 prestige",
            "Decks | 12 commerce, 8 unrest",
            "Scenario | Standard",
            "The Dutch have promised not to attack Spain.",
        ]
    );
}

#[test]
fn when_all_six_qualify_the_reckoning_shows_scores() {
    let (holder, value) = (Power::Spain, 4);
    let view = changed(opening(), |europe| {
        europe.traded = vec![TradedCard { holder, value }]
    });
    let verdict = ending::judge(view.situation(), goal(&view, "balance"));
    let over = changed(holding(view, "balance", "faith"), |europe| {
        (europe.step, europe.verdict) = (Step::Over, Some(verdict));
    });
    let reckoning = panel(&over, "outlook");
    assert_eq!(reckoning.title, "The final reckoning");
    let scores = reckoning.table.rows.iter().map(|row| row[4].to_string());
    assert_eq!(Vec::from_iter(scores), ["9", "3", "-2", "9", "9", "4"]);
    let outcome = Span::Strong("Victory goes to Austria.".into());
    assert_eq!(reckoning.notes.last(), Some(&outcome.into()));
}

#[test]
fn every_area_can_be_clicked_and_champagne_twice() {
    let view = opening();
    let svg = map(&view);
    for area in &view.scenario.areas {
        let shape = format!(r#"class="place" data-place="{}""#, area.id);
        assert_eq!(
            svg.matches(&shape).count(),
            area.theatres.len(),
            "{}",
            area.id
        );
    }
    assert!(!svg.contains("<style") && !svg.contains(" style="));
}

#[test]
fn the_map_has_a_shield_for_each_territory_and_says_who_stands_where() {
    let svg = map(&campaign());
    assert_eq!(svg.matches(r##"#map-claim-sweden" x="##).count(), 7);
    assert!(svg.contains(
        "<title>Saxony: Protestant. Held by Austria, Bavaria and Sweden. Austrian army, 7 units. \
         Bavarian army, 3 units. Swedish army, 6 units.</title>"
    ));
    assert!(svg.contains("<title>Upper Palatinate: recatholicized. Held by Bavaria.</title>"));
    let homes = map(&opening());
    assert!(homes.contains("French home. French army of the Empire, 4 units.</title>"));
}

#[test]
fn a_changed_scenario_is_drawn_with_its_names_as_text() {
    let mut view = campaign();
    let hesse = view.scenario.area("hesse").unwrap();
    let scenario = Arc::make_mut(&mut view.scenario);
    scenario.areas[hesse.index()].name = "<script>[/b]{{x}} & \"Ö\"\u{1}".into();
    scenario.areas[hesse.index()].territories = 3;

    let view = changed(view, |europe| {
        europe.claims[hesse] = Claims::new(&[Power::Sweden; 3]).unwrap();
    });

    let svg = map(&view);
    assert!(!svg.contains("<script"));
    assert_eq!(svg.matches(r##"#map-claim-sweden" x="##).count(), 10);
    let picture = Pixmap::decode_png(&render::png::render(&svg).unwrap()).unwrap();
    assert_eq!((picture.width(), picture.height()), (1688, 1218));
}

/// WCAG 2 asks for a contrast of 4.5 to 1.
#[test]
fn every_colour_is_dark_enough_for_white() {
    let linear = |byte: &u8| ((f64::from(*byte) / 255.0 + 0.055) / 1.055).powf(2.4);
    for power in Power::ALL {
        let channels = hex::decode(&colour(power)[1..]).unwrap();
        let weighted = channels.iter().map(linear).zip([0.2126, 0.7152, 0.0722]);
        let luminance: f64 = weighted.map(|(channel, weight)| channel * weight).sum();
        assert!(1.05 / (luminance + 0.05) >= 4.5, "{power:?}");
    }
}
