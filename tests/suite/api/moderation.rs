//! The moderator's acts.

use chancery::service::Export;
use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Reply, Server, Table};

async fn assert_replays(table: &Table) {
    if table.view("stranger").await["status"] != "finished" {
        table.finish().await;
    }
    let export = table.stranger.get(&table.api("/export")).await.ok();
    serde_json::from_value::<Export>(export)
        .unwrap()
        .verify()
        .unwrap();
}

#[tokio::test]
async fn trial_21_a_replaced_player_keeps_nothing_and_the_newcomer_is_asked_afresh() {
    let server = Server::start().await;
    let mut table = Table::started_with(&server, json!({"deadline_seconds": 3600})).await;
    table.advance_to("spain", "italy").await;
    table.order("spain", "italy units").await.ok();
    table
        .order("spain", "offer debt 1 spain to france")
        .await
        .ok();

    let code = table.replace("spain").await;
    table.order("spain", "italy debt").await.error(403);
    table.client("spain").get(&table.api("")).await.error(403);
    let view = table.view("france").await;
    assert_eq!(
        (&view["offers"], &view["awaiting"]),
        (&json!([]), &json!(["france", "spain"]))
    );
    assert_eq!(
        view["deadline"],
        Value::Null,
        "an empty seat is not defaulted"
    );

    table
        .join(
            &code,
            json!({"name": "Newcomer", "words": "too late for the seed"}),
        )
        .await;
    assert_eq!(table.prompt("spain").await["default"], "italy debt");
    assert!(table.view("spain").await["deadline"].is_string());
    assert!(
        !table
            .client("spain")
            .get(&table.page(""))
            .await
            .text()
            .contains("sealed answer is")
    );
    assert_replays(&table).await;
}

#[tokio::test]
async fn trial_22_a_moderator_who_takes_a_rivals_seat_is_announced_and_reads_no_old_letter() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .write("spain", &["france"], "Against the moderator")
        .await
        .ok();
    let code = table.replace("spain").await;
    table
        .moderator
        .post(&format!("/api/invitations/{code}"), json!({"name": "Host"}))
        .await
        .ok();

    assert_eq!(table.view("moderator").await["seat"], "spain");
    assert!(
        table
            .report(1)
            .await
            .contains("Host, the moderator, takes the seat")
    );
    table.write("france", &["spain"], "Welcome").await.ok();
    assert_eq!(table.mail_of("moderator").await, ["Welcome"]);
    assert_eq!(
        table.mail_of("france").await,
        ["Against the moderator", "Welcome"]
    );
}

#[tokio::test]
async fn trial_23_the_same_attack_after_taking_back_rolls_the_same_dice() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("spain", "italy").await;
    table.advance_to("spain", "ready").await;
    table
        .act(json!({"act": "correct", "key": "at.austria", "value": "Silesia", "reason": "A test"}))
        .await
        .ok();
    table.advance().await;
    let opening = table.view("stranger").await;
    let attack = async || {
        table.advance_to("sweden", "halt").await;
        table
            .order("sweden", "move pomerania brandenburg silesia")
            .await
            .ok();
        table.order("austria", "fight").await.ok()["position"].take()
    };
    let after_battle = attack().await;

    let view = table
        .act(json!({"act": "take_back", "report": 2, "reason": "A misclick"}))
        .await
        .ok();
    assert_eq!(
        (&view["position"], &view["awaiting"]),
        (&opening["position"], &opening["awaiting"])
    );
    let desk = table.desk().await;
    let awaited = desk["seats"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["awaited"].is_string());
    assert_eq!(
        awaited.map(|row| row["id"].clone()).collect::<Value>(),
        opening["awaiting"]
    );

    let (old, number) = (
        table.report(2).await,
        view["report"].as_u64().unwrap() as u32,
    );
    assert!(
        table
            .report(number)
            .await
            .contains("military 1/battle/sweden")
    );
    assert_eq!(attack().await, after_battle);
    assert_eq!(table.report(2).await, old);
    table
        .act(json!({"act": "take_back", "report": 99, "reason": "No such"}))
        .await
        .error(422);
    assert_replays(&table).await;
}

#[tokio::test]
async fn a_correction_is_public_and_cannot_break_the_rules_or_touch_a_secret() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let correct = async |key: &str, value: &str| {
        table
            .act(json!({"act": "correct", "key": key, "value": value, "reason": "As agreed"}))
            .await
    };
    assert_eq!(
        correct("Spain.debt", " 12 ").await.ok()["position"]["spain.debt"],
        12
    );
    let claims =
        correct("claims.hesse", "Sweden, austria").await.ok()["position"]["claims.hesse"].take();
    assert_eq!(claims, json!(["austria", "sweden"]));
    assert!(
        table
            .report(1)
            .await
            .contains("from 17 to 12. The reason: As agreed")
    );

    let before = table.views().await;
    for (key, value) in [
        ("spain.debt", "-1"),
        ("spain.debt", "much"),
        ("spain.units", "60"),
        ("spain.prestige", "15"),
        ("claims.hesse", "spain, spain"),
        ("claims.hesse", "sweden"),
        ("at.sweden", "austria"),
        ("at.sweden", "holland"),
        ("austria.goal", "faith"),
        ("dutch.cards", "6"),
        ("round", "4"),
    ] {
        correct(key, value).await.error(422);
    }
    assert_eq!(table.views().await, before);

    table.advance_to("sweden", "halt").await;
    assert!(
        correct("sweden.units", "0")
            .await
            .error(422)
            .contains("talks")
    );
    correct("tolerance", "5").await.ok();
    assert_replays(&table).await;
}

#[tokio::test]
async fn a_seat_can_be_handed_to_a_bot_and_back() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .act(json!({"act": "hand_back", "seat": "spain"}))
        .await
        .error(422);
    table
        .act(json!({"act": "hand_to_bot", "seat": "spain"}))
        .await
        .ok();
    assert!(!table.awaiting().await.contains(&"spain".to_owned()));
    assert!(
        table
            .order("spain", "unready")
            .await
            .error(422)
            .contains("bot")
    );

    table
        .act(json!({"act": "hand_back", "seat": "spain"}))
        .await
        .ok();
    table.order("spain", "unready").await.ok();
    assert_eq!(table.awaiting().await.len(), 6);
}

#[tokio::test]
async fn a_hidden_post_is_gone_from_every_channel_and_a_letter_cannot_be_hidden() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let post = table.write("spain", &[], "Something abusive").await.ok();
    let letter = table.write("spain", &["france"], "Private").await.ok();
    table
        .act(json!({"act": "hide", "message": letter["id"]}))
        .await
        .error(404);
    table
        .act(json!({"act": "hide", "message": post["id"]}))
        .await
        .ok();

    for path in [
        table.page(""),
        table.page("/letters"),
        table.api("/messages"),
        table.api("/export"),
    ] {
        assert!(
            !table
                .client("france")
                .get(&path)
                .await
                .expect(200)
                .text()
                .contains("abusive"),
            "{path}"
        );
    }
    assert!(table.report(1).await.contains("hides a post"));
}

#[tokio::test]
async fn each_act_is_a_public_entry_and_only_a_moderator_can_make_one() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let soon = server.clock.now() + jiff::SignedDuration::from_hours(5);
    for (act, entry) in [
        (json!({"act": "remind"}), "reminds"),
        (
            json!({"act": "ruling", "text": "Promises in words bind."}),
            "Promises in words bind.",
        ),
        (
            json!({"act": "set_deadline", "at": soon}),
            "sets the deadline",
        ),
        (
            json!({"act": "extend", "seconds": 90_000}),
            "by 1 day and 1 hour",
        ),
        (json!({"act": "set_pace", "pace": {}}), "no deadlines"),
        (
            json!({"act": "rename", "title": "Osnabrück"}),
            "“Osnabrück”",
        ),
        (
            json!({"act": "appoint", "seat": "spain"}),
            "appoints Envoy of spain",
        ),
    ] {
        table
            .client("spain")
            .post(&table.api("/acts"), act.clone())
            .await
            .error(403);
        table.act(act).await.ok();
        assert!(table.report(1).await.contains(entry), "{entry}");
    }
    assert!(
        table
            .act(json!({"act": "remind"}))
            .await
            .error(422)
            .contains("1 hour")
    );
    table
        .client("spain")
        .post(&table.api("/advance"), json!({}))
        .await
        .ok();
}

#[tokio::test]
async fn a_game_is_ended_at_any_step_and_only_then_deleted() {
    let server = Server::start().await;
    for steps in [0, 2, 6] {
        let table = Table::started(&server).await;
        for _ in 0..steps {
            table.advance().await;
        }
        table.write("spain", &[], "Farewell").await.ok();
        let delete =
            async |who| Reply::to(table.client(who).request(Method::DELETE, &table.api(""))).await;
        assert!(
            delete("moderator")
                .await
                .error(422)
                .contains("End the game first")
        );

        let view = table
            .act(json!({"act": "end", "reason": "We have run out of ink"}))
            .await
            .ok();
        assert_eq!(
            json!([view["status"], view["winners"], view["awaiting"]]),
            json!(["finished", [], []])
        );
        assert!(
            table
                .report(view["report"].as_u64().unwrap() as u32)
                .await
                .contains("out of ink")
        );
        table
            .client("austria")
            .get(&table.page(""))
            .await
            .expect(200);
        assert_replays(&table).await;

        delete("spain").await.error(403);
        delete("moderator").await.expect(204);
        server.get(&table.api("")).await.error(404);
    }
}
