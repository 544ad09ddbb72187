//! The forecast on pages and in the API. `docs/forecast.md` has the large samples.

use chancery::engine::calibration::{brier, sample, tenths};
use chancery::engine::{Options, Secret};
use chancery::games;
use serde_json::{Value, json};

use crate::harness::{Browser, Server, Table, chancery};

async fn forecast(table: &Table, who: &str, query: &str) -> Value {
    table
        .client(who)
        .get(&table.api(&format!("/forecast{query}")))
        .await
        .ok()
}

#[test]
fn westphalias_chances_are_right_and_beat_the_base_rates() {
    let rules = games::find("westphalia")
        .unwrap()
        .standard(&Options::new())
        .unwrap();
    let seeds = (0..60).map(|game| Secret(format!("unseen/{game}")).seed([]));
    let mut all = Vec::from_iter(seeds.flat_map(|seed| sample(&*rules, seed).unwrap()));
    all.retain(|it| it.public && it.report.is_some());
    let common = Vec::from_iter(tenths(&all).into_iter().filter(|it| it.forecasts >= 150));
    assert!(common.len() >= 4, "{common:?}");
    for tenth in common {
        assert!(
            (tenth.mean_chance - tenth.share_won).abs() < 0.15,
            "{tenth:?}"
        );
    }
    let score = brier(&Vec::from_iter(
        all.iter().filter(|it| it.report == Some(6)),
    ));
    assert!(score.forecast < 0.75 * score.base_rates, "{score:?}");
}

#[tokio::test]
async fn spain_is_told_at_once_that_standing_still_loses() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let page = Browser::new(table.client("spain"))
        .open(&table.page(""))
        .await;
    let heading = page.text("#heading");
    let (_, debt) = heading.split_once("a final debt of ").unwrap();
    assert!(debt[..2].parse::<u32>().unwrap() > 24, "{heading}");
    assert!(
        heading.contains("against a limit of 24. Your chance of winning is"),
        "{heading}"
    );
}

#[tokio::test]
async fn an_offer_that_costs_is_not_shown_as_a_gain() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .order(
            "austria",
            "offer tolerance +1 with sweden; debt 3 austria to sweden",
        )
        .await
        .ok();
    let outlook = table.view("sweden").await["offers"][0]["outlook"].take();
    let [mine, theirs] = ["sweden", "austria"].map(|seat| outlook[seat].as_str().unwrap());
    assert!(
        mine.contains("worse off") && mine.contains("Your chance of winning would"),
        "{mine}"
    );
    assert!(theirs.contains("better off"), "{theirs}");
}

#[tokio::test]
async fn a_reports_forecast_is_the_publics_and_never_changes() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .stranger
        .get(&table.api("/forecast?report=1"))
        .await
        .error(404);
    table.advance_to("sweden", "halt").await;
    let then = forecast(&table, "stranger", "?report=1").await;
    assert_eq!(forecast(&table, "austria", "?report=1").await, then);
    table.finish().await;
    assert_eq!(forecast(&table, "stranger", "?report=1").await, then);

    let winners = table.view("stranger").await["winners"].take();
    for (seat, chance) in forecast(&table, "stranger", "").await["chances"]
        .as_object()
        .unwrap()
    {
        assert_eq!(
            chance == 1.0,
            winners.as_array().unwrap().contains(&json!(seat))
        );
    }
    let page = Browser::new(&server).open(&table.page("/forecast")).await;
    assert_eq!(page.attributes("#chart svg", "role").len(), 1);
}

#[tokio::test]
async fn a_host_can_turn_the_chances_off_everywhere() {
    let server = Server::start().await;
    for (game, order) in [("westphalia", "offer peace"), ("hre", "done")] {
        let table = Table::started_with(&server, json!({"game": game, "chances": false})).await;
        table.order("spain", order).await.ok();
        table.advance().await;
        let names_a_chance = async || {
            let mut texts = vec![table.view("spain").await.to_string()];
            for page in [
                "",
                "/forecast",
                "/history/1/1",
                "/reports/1",
                "/tables/scores",
            ] {
                texts.push(table.client("spain").get(&table.page(page)).await.text());
            }
            texts.iter().any(|text| {
                ["chance of winning", "our chance", ">Chance<"]
                    .iter()
                    .any(|it| text.contains(it))
            })
        };
        assert!(!names_a_chance().await, "{game}");
        assert!(forecast(&table, "spain", "").await["chances"].is_null());
        table
            .act(json!({"act": "set_chances", "shown": true}))
            .await
            .ok();
        assert!(names_a_chance().await, "{game}");
    }
}

#[test]
fn calibrate_prints_its_tables_and_refuses_a_game_with_no_forecast() {
    let run = |game: &str| chancery(&[&"calibrate", &"--game", &game, &"--games", &"2"]);
    let output = run("westphalia");
    assert_eq!(
        (output.code, output.out.matches(" to ").count()),
        (0, 10),
        "{}",
        output.err
    );
    assert!(run("table").err.contains("no forecast"));
}
