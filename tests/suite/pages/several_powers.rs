//! The pages of a player who has several powers.

use std::collections::BTreeSet;

use super::empire::{empire, page_of, until_asked};
use crate::harness::Server;

#[tokio::test]
async fn no_two_answers_have_one_label() {
    let server = Server::start().await;
    let table = empire(&server, 2, &[]).await;
    for (question, label) in [
        ("How will you spend", "Hire infantry (Spain)"),
        ("What do you bid", "Bid for Savoy (Bavaria)"),
    ] {
        until_asked(&table, "austria", question).await;
        let prompt = table.prompt("austria").await;
        let answers = prompt["answers"].as_array().unwrap();
        let labels = BTreeSet::from_iter(answers.iter().map(|it| it["label"].as_str().unwrap()));
        assert_eq!(labels.len(), answers.len());
        assert!(labels.contains(label), "{labels:?}");
    }
    let plans = page_of(&table, "austria", "/standing").await;
    assert!(plans.text("#plan-spain button").contains("Halt (Spain)"));
}

#[tokio::test]
async fn each_power_has_its_own_arms_and_its_player_has_them_all() {
    let server = Server::start().await;
    let table = empire(&server, 2, &[]).await;
    let page = page_of(&table, "austria", "").await;
    let colours = page.attributes("#panel-powers tbody .arms > :first-child", "fill");
    assert_eq!(BTreeSet::from_iter(&colours).len(), 6);
    assert_eq!(
        page.attributes(".game-head .arms > :first-child", "fill"),
        colours[..3]
    );
}

#[tokio::test]
async fn every_players_mean_stands_wherever_scores_do() {
    let server = Server::start().await;
    let table = empire(&server, 3, &[]).await;
    until_asked(&table, "austria", "What do you bid").await;
    until_asked(&table, "austria", "It is the move").await;
    let position = table.view("stranger").await["position"].take();
    let scores =
        ["austria", "spain", "bavaria"].map(|it| position[format!("{it}.score")].as_f64().unwrap());
    let mean = format!("{:.1}", scores.iter().sum::<f64>() / 3.0).replace(".0", "");

    let own = page_of(&table, "austria", "").await.text("#briefing");
    assert!(
        own.starts_with(&format!("You score {mean}, the mean")),
        "{own}"
    );
    for rest in ["", "/tables/scores"] {
        let rows = page_of(&table, "sweden", rest).await.text("tbody tr");
        let has_mean =
            |row: &str| row.starts_with("Austria, Spain and Bavaria") && row.ends_with(&mean);
        assert!(rows.split(" | ").any(has_mean), "{rows}");
    }

    until_asked(&table, "austria", "How will you spend").await;
    let report = table.report(1).await;
    assert!(report.contains("mean of its powers") && report.contains("Who is winning"));
    let scores = page_of(&table, "sweden", "/tables/scores").await;
    for place in [".chart", "thead"] {
        assert!(scores.text(place).contains("Mean of Palatine and France"));
    }
}
