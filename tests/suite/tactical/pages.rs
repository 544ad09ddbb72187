//! The form for a plan, and the drawings on the site.

use super::{before_the_attack, fight, planning};
use crate::harness::{Browser, Server};
use crate::pages::empire::page_of;

#[tokio::test]
async fn each_formation_is_drawn_and_is_one_press() {
    let server = Server::start().await;
    let table = planning(&server).await;
    let page = page_of(&table, "austria", "").await;
    let drawings = page.attributes("details[open] form.drawn svg", "aria-label");
    assert_eq!(drawings.len(), 4);
    assert!(
        drawings[0].contains("R at c2") || drawings[0].contains("R at g2"),
        "{drawings:?}"
    );
    assert!(
        page.text("#prompt-attack")
            .contains("The enemy has 6 infantry")
    );

    let sent = Browser::new(table.client("austria"))
        .send(&page.form("Tercio"))
        .await;
    assert!(
        sent.text("#prompt-attack .notice")
            .contains("fights in tercios")
    );
    assert_eq!(table.awaiting().await, ["palatine"]);
}

#[tokio::test]
async fn a_plan_with_two_units_in_one_box_is_refused_and_kept() {
    let server = Server::start().await;
    let table = planning(&server).await;
    let palatine = Browser::new(table.client("palatine"));
    let form = palatine
        .open(&table.page(""))
        .await
        .form("Fight by this plan");
    let form = form
        .with("value.left", "flank")
        .with("value.infantry-1", "a7");
    let refused = palatine.send(&form.with("value.infantry-2", "a7")).await;
    assert_eq!(refused.status, 422);
    assert!(
        refused
            .text(".refusal")
            .contains("Two units cannot share a7")
    );

    let kept = refused.form("Fight by this plan");
    assert_eq!(kept.value("value.left"), "flank");
    let sealed = palatine.send(&kept.with("value.infantry-2", "b7")).await;
    let drawing = sealed.attributes("form:not(.drawn) svg.diagram", "aria-label");
    assert!(drawing[0].starts_with("Your sealed plan"), "{drawing:?}");
    assert!(drawing[0].contains("I at a7, I at b7"), "{drawing:?}");
}

#[tokio::test]
async fn the_report_draws_every_round_and_the_news_only_the_last() {
    let server = Server::start().await;
    let table = planning(&server).await;
    fight(&table).await;
    let report = page_of(&table, "stranger", "/reports/1").await;
    assert!(report.text(".events").contains("What turned the day"));
    let drawings = report.attributes(".plate svg", "aria-label");
    assert!(drawings.len() > 2 && drawings[0].starts_with("Drawn up."));
    for (round, drawing) in drawings.iter().enumerate().skip(1) {
        assert!(drawing.starts_with(&format!("After round {round}.")));
    }
    let game = page_of(&table, "stranger", "").await;
    let in_the_news = game.attributes(".plate svg", "aria-label");
    assert_eq!(in_the_news, drawings[drawings.len() - 1..]);
}

#[tokio::test]
async fn the_odds_of_a_march_are_those_of_the_field() {
    let server = Server::start().await;
    let table = before_the_attack(&server).await;
    let percent = |note: &str| {
        let figure = note.split("% to win").next().unwrap().rsplit(' ').next();
        figure.unwrap().parse::<u32>().unwrap()
    };
    let page = page_of(&table, "austria", "").await;
    let choice = "[data-caption='March Bucquoi'] [data-picks=moravia]";
    let promised = percent(&page.attributes(choice, "data-note")[0]);

    table.order("austria", super::ATTACK).await.ok();
    let answers = table.prompt("austria").await["answers"].take();
    let each = [0, 1, 2, 3].map(|it| percent(answers[it]["note"].as_str().unwrap()));
    let mean = each.iter().sum::<u32>() / 4;
    assert!(promised.abs_diff(mean) <= 6, "{promised} {each:?}");
}
