//! The forms for fleets, and what the report says of a voyage.

use chancery::engine::FileText;
use chancery::engine::case::Case;

use super::empire::{empire, page_of, until_asked};
use crate::harness::{Browser, Server};

fn report_of(case: &str) -> String {
    let case = Case::parse(FileText::decode(case.as_bytes()).unwrap()).unwrap();
    let rules = chancery::games::find("hre").unwrap().for_cases().unwrap();
    let events = rules.referee(&case).unwrap().report.events;
    events
        .iter()
        .map(|event| format!("{}\n", event.prose))
        .collect()
}

#[tokio::test]
async fn an_attack_names_each_fleet_on_its_way_with_the_odds() {
    let server = Server::start().await;
    let table = empire(
        &server,
        6,
        &[
            r#""units.north-sea" = ["sweden 1 fleet"]"#,
            r#""units.stockholm" = []"#,
        ],
    )
    .await;
    until_asked(&table, "spain", "It is the move").await;
    let page = page_of(&table, "spain", "").await;
    let odds = |fleets: &str| {
        let choice =
            format!("[data-caption='Sail {fleets} from Brabant and attack'] [data-picks=picardy]");
        let note = page.attributes(&choice, "data-note").remove(0);
        assert!(
            note.contains("attacks 1 fleet of Sweden (strength 2) in North Sea, about"),
            "{note}"
        );
        assert!(
            note.contains("then 2 fleets of France (strength 4) in Picardy, about"),
            "{note}"
        );
        let figures = note
            .split("about ")
            .skip(1)
            .map(|it| it.split('%').next().unwrap().parse().unwrap());
        <[u32; 2]>::try_from(figures.collect::<Vec<_>>()).unwrap()
    };
    let (both, one) = (odds("2 fleets"), odds("1 fleet"));
    assert!(
        both[0] > both[1] && both[0] > one[0] && both[1] > one[1],
        "{both:?} {one:?}"
    );
}

#[tokio::test]
async fn a_form_splits_the_fleets_and_chooses_who_is_shipped() {
    let server = Server::start().await;
    let port = r#""units.brabant" = ["spain 2 fleet", "spain 2 elite-infantry", "spain 4 reiter mercenary"]"#;
    let table = empire(&server, 6, &[port]).await;
    until_asked(&table, "spain", "It is the move").await;
    let spain = Browser::new(table.client("spain"));
    let page = spain.open(&table.page("")).await;
    let all = page.form("Ship Spinola with only these");
    assert_eq!(
        all.value("pattern"),
        "sail 2 from brabant to {route} with spinola {reiter} reiter, {elite-infantry} elite-infantry"
    );
    let loads = page.attributes(
        "[data-caption='Ship Spinola with up to 4 units'] [name='value.units'] option",
        "value",
    );
    // Of 0 to 4 reiters with 0 to 2 tercios, three loads are too large. One option is the empty one.
    assert_eq!(loads.len(), 15 - 3 + 1);
    let form = page
        .form("Ship Spinola with up to 4 units")
        .with("value.route", "north-sea artois")
        .with("value.units", "3 reiter");
    assert_eq!(spain.send(&form).await.status, 200);
    let position = table.view("spain").await["position"].take();
    assert_eq!(position["leader.spinola"], "spain artois");
    assert_eq!(
        position["units.brabant"],
        serde_json::json!([
            "spain 1 fleet",
            "spain 1 reiter mercenary",
            "spain 2 elite-infantry"
        ])
    );
}

#[test]
fn an_intercepted_voyage_is_told_as_far_as_it_got() {
    let case = include_str!("../../cases/hre/war-intercepted.toml");
    let beaten = report_of(case);
    for words in [
        "from Brabant through North Sea to Channel, bound for",
        "The fleets of France intercept those of Spain in Channel.",
        "is stopped in Channel, and ends back in Brabant.",
    ] {
        assert!(beaten.contains(words), "{beaten}");
    }
    assert!(!beaten.contains("sails on"));
    let won = report_of(&case.replace("[6, 6, 1, 2]", "[1, 2, 6, 6]"));
    assert!(
        won.contains("Spain sails on from Channel to") && !won.contains("is stopped"),
        "{won}"
    );
}
