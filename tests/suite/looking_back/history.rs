//! A game's history, step by step.

use serde_json::{Value, json};

use crate::harness::{Browser, Server, Table};

/// Follows `later` from the first step to the last.
async fn steps(table: &Table) -> Vec<Value> {
    let (mut steps, mut next) = (Vec::new(), Some(table.api("/history/1/1")));
    while let Some(path) = next {
        let step = table.stranger.get(&path).await.ok();
        next = step["later"].as_str().map(str::to_owned);
        steps.push(step);
    }
    steps
}

fn telling<'a>(steps: &'a [Value], words: &str) -> &'a Value {
    steps
        .iter()
        .find(|it| it["sentence"].as_str().unwrap().contains(words))
        .unwrap()
}

#[tokio::test]
async fn each_event_has_its_own_position_and_the_secrets_open_with_the_end() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .order("spain", "offer debt 7 spain to france\nnote \"Between us\"")
        .await
        .ok();
    table.advance_to("sweden", "halt").await;
    table
        .order("sweden", "move pomerania brandenburg saxony\nclaim austria")
        .await
        .ok();
    table.advance_to("dutch", "ready").await;

    let early = steps(&table).await;
    assert!(early.iter().all(|it| it["secrets"] == json!([])));
    let [march, claim] =
        ["Brandenburg", "takes a territory in Saxony"].map(|it| &telling(&early, it)["position"]);
    assert_eq!(march["at.sweden"], "saxony");
    let holds_saxony = |position: &Value| {
        position["claims.saxony"]
            .as_array()
            .unwrap()
            .contains(&json!("sweden"))
    };
    assert!(!holds_saxony(march) && holds_saxony(claim));

    table.finish().await;
    let late = steps(&table).await;
    for (old, new) in early.iter().zip(&late) {
        assert_eq!(
            (&old["events"], &old["position"]),
            (&new["events"], &new["position"])
        );
    }
    let secrets = json!(Vec::from_iter(late.iter().map(|it| &it["secrets"]))).to_string();
    assert!(
        secrets.contains("7 debt") && !secrets.contains("Between us"),
        "{secrets}"
    );
    let page = Browser::new(&server).open(&table.page("/history")).await;
    assert!(
        page.text("#secrets").contains("Told only to Austria"),
        "{}",
        page.text("#step")
    );
}

#[tokio::test]
async fn a_step_reads_only_its_own_report() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.finish().await;
    let step = table.stranger.get(&table.api("/history/6/2")).await.ok();
    server.database().run(
        "DELETE FROM journal WHERE seq <= (SELECT entries FROM checkpoints WHERE report = 6)
                                OR seq > (SELECT entries + 1 FROM checkpoints WHERE report = 7)",
    );
    assert_eq!(
        table.stranger.get(&table.api("/history/6/2")).await.ok(),
        step
    );
}

#[tokio::test]
async fn history_goes_through_a_game_that_was_taken_back() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    while table.advance().await["report"] != 3 {}
    steps(&table).await;
    table
        .act(json!({"act": "take_back", "report": 2, "reason": "A slip"}))
        .await
        .ok();
    table.advance().await;
    for _ in 0..2 {
        let all = steps(&table).await;
        assert_eq!(telling(&all, "stands again")["report"], 4);
        assert_eq!(
            all.last().unwrap()["position"],
            table.view("stranger").await["position"]
        );
    }
}

#[tokio::test]
async fn a_page_has_the_map_and_plays_without_a_script() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"game": "hre"})).await;
    table.advance().await;
    let page = Browser::new(&server)
        .open(&table.page("/history?report=1&step="))
        .await;
    assert_eq!(page.path, table.page("/history/1/1"));
    assert!(!page.text("#sentence").is_empty() && page.attributes("#map", "id").len() == 1);
    let playing = server.get(&table.page("/history/1/1?play")).await;
    assert!(
        playing
            .header("refresh")
            .ends_with(&table.page("/history/1/2?play#step"))
    );
    assert_eq!(
        server
            .get(&table.page("/history/1/last?play"))
            .await
            .header("refresh"),
        ""
    );
    server
        .get(&table.page("/map.svg?report=1&step=2"))
        .await
        .expect(200);
    for nowhere in [
        "0/1",
        "1/0",
        "2/1",
        "1/9999",
        "x/1",
        "1/-1",
        "4294967295/last",
    ] {
        server
            .get(&table.page(&format!("/history/{nowhere}")))
            .await
            .expect(404);
    }
}

#[tokio::test]
async fn arrears_are_not_counted_twice_at_the_step_that_adds_them() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance().await;
    let step = telling(&steps(&table).await, "rrears")["step"].clone();
    let outlook = async |rest: &str| {
        Browser::new(&server)
            .open(&table.page(rest))
            .await
            .text("#panel-outlook tbody")
    };
    assert_eq!(
        outlook(&format!("/history/1/{step}")).await,
        outlook("").await
    );
}
