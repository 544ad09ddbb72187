//! What stands at the top of a game's page: the news that concerns its reader, and the question.

use super::empire::{empire, page_of, until_asked};
use crate::harness::{Server, Table};

const SIEGE_TRAIN: [&str; 3] = [
    r#""units.lower-austria" = ["austria 5 infantry mercenary"]"#,
    r#""units.upper-bohemia" = []"#,
    r#""leader.thurn" = "palatine anhalt""#,
];

#[tokio::test]
async fn the_question_comes_before_any_number_of_offers() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    for debt in 1..=10 {
        let offer = format!("offer debt {debt} spain to bavaria");
        table.order("spain", &offer).await.ok();
    }
    let page = page_of(&table, "bavaria", "").await;
    assert_eq!(page.attributes("#ask > .sheet", "id")[0], "prompt-ready");
    assert_eq!(
        page.text("#prompt-ready #offers-waiting"),
        "10 offers wait for your answer"
    );
    assert_eq!(page.attributes("section.offer", "id").len(), 2);
    assert_eq!(page.attributes("details.offer", "id").len(), 8);
}

#[tokio::test]
async fn a_state_under_attack_is_in_the_open_and_its_loss_is_told_to_both_sides() {
    let server = Server::start().await;
    let table = empire(&server, 6, &[]).await;
    until_asked(&table, "bavaria", "What do you bid").await;
    table.order("bavaria", "bid mainz 3").await.ok();
    table.order("austria", "bid salzburg 2").await.ok();
    table.advance().await;

    let page = page_of(&table, "austria", "").await;
    let crowns = &table.view("austria").await["position"]["austria.crowns"];
    let left = crowns.as_u64().unwrap() - 2;
    assert_eq!(
        page.text("#prompt-bidding #briefing p"),
        format!(
            "Under attack: as the bids stand, you lose Mainz to Bavaria. | Your treasury has {crowns} crowns, with {left} left to bid."
        )
    );
    assert_eq!(
        page.text(".folds > :first-child[open] h3"),
        "Yours, and under attack"
    );
    assert_eq!(page.text(".folds > :first-child button"), "Bid for Mainz");

    table.advance().await;
    for (seat, news) in [
        (
            "austria",
            "Austria has gained Salzburg but lost Mainz to Bavaria. | ",
        ),
        ("bavaria", "Bavaria has gained Mainz. | "),
        ("france", ""),
    ] {
        let lines = page_of(&table, seat, "").await.text("#headlines p");
        assert!(
            lines.starts_with(&format!("{news}Answered in your name")),
            "{lines}"
        );
    }
}

#[tokio::test]
async fn a_storm_and_a_siege_are_told_to_both_sides_whatever_follows() {
    for (order, words) in [("storm", "storm"), ("siege", "The siege of")] {
        let server = Server::start().await;
        let table = empire(&server, 6, &SIEGE_TRAIN).await;
        until_asked(&table, "austria", "It is the move").await;
        let march = format!("march bucquoi to moravia upper-bohemia\n{order} bucquoi");
        table.order("austria", &march).await.ok();
        assert!(
            page_of(&table, "austria", "")
                .await
                .text("#headlines")
                .contains(words)
        );
        until_asked(&table, "palatine", "What do you bid").await;
        assert!(
            page_of(&table, "palatine", "")
                .await
                .text("#headlines")
                .contains(words)
        );
    }
}

#[tokio::test]
async fn headlines_go_with_the_next_order() {
    let server = Server::start().await;
    let table = empire(&server, 6, &[]).await;
    until_asked(&table, "bavaria", "What do you bid").await;
    table.order("bavaria", "bid mainz 3").await.ok();
    until_asked(&table, "austria", "Are you ready").await;
    server.wait(jiff::SignedDuration::from_mins(1)).await;
    assert!(
        page_of(&table, "austria", "")
            .await
            .text("#headlines")
            .contains("Mainz")
    );
    table.order("austria", "ready").await.ok();
    assert_eq!(page_of(&table, "austria", "").await.text("#headlines"), "");
}

#[tokio::test]
async fn a_lost_territory_is_a_headline_in_westphalia() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("sweden", "halt").await;
    table
        .order("sweden", "move pomerania brandenburg saxony\nclaim austria")
        .await
        .ok();
    table.advance_to("dutch", "ready").await;
    let news = page_of(&table, "austria", "").await.text("#headlines");
    assert!(
        news.contains("Sweden takes a territory in Saxony from Austria"),
        "{news}"
    );
}

#[tokio::test]
async fn a_step_that_a_plan_leaves_out_is_told_to_its_owner_alone() {
    let server = Server::start().await;
    let table = empire(&server, 6, &[]).await;
    table
        .order("austria", "plan try loot bucquoi; march bucquoi to moravia")
        .await
        .ok();
    until_asked(&table, "austria", "It is the move").await;
    let news = page_of(&table, "austria", "").await.text("#headlines");
    assert!(
        news.contains("Your plan left out “Loot with Bucquoi”"),
        "{news}"
    );
    assert!(!page_of(&table, "spain", "").await.html.contains("left out"));
}

#[tokio::test]
async fn a_plan_that_goes_when_the_game_is_taken_back_is_told_to_its_owner() {
    let server = Server::start().await;
    let table = empire(&server, 6, &[]).await;
    table.advance().await;
    table.order("austria", "plan halt").await.ok();
    table
        .act(serde_json::json!({"act": "take_back", "report": 1, "reason": "A slip"}))
        .await
        .ok();
    for (seat, told) in [("austria", true), ("spain", false)] {
        let news = page_of(&table, seat, "").await.text("#headlines");
        assert_eq!(news.contains("your plans"), told, "{news}");
    }
}

#[tokio::test]
async fn whoever_is_outbid_is_told_and_nobody_else() {
    let server = Server::start().await;
    let table = empire(&server, 6, &[]).await;
    until_asked(&table, "bavaria", "What do you bid").await;
    table.order("austria", "bid salzburg 2").await.ok();
    table.order("bavaria", "bid salzburg 9").await.ok();
    table.advance().await;
    for (seat, told) in [("austria", true), ("bavaria", false), ("france", false)] {
        let page = page_of(&table, seat, "").await;
        assert_eq!(
            page.text("main").contains("Austria is outbid for Salzburg"),
            told,
            "{seat}"
        );
    }
}
