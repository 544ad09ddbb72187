//! The thread and private letters.

use serde_json::{Value, json};

use crate::harness::{Server, Table};

#[tokio::test]
async fn a_letter_reaches_its_parties_and_nobody_else_even_after_the_game() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.write("moderator", &[], "Welcome").await.ok();
    let sent = table
        .write("spain", &["France", "dutch"], "A word\r\nin your ear")
        .await
        .ok();
    assert_eq!(
        (&sent["from"], &sent["to"]),
        (&json!("spain"), &json!(["dutch", "france"]))
    );
    table.finish().await;

    for party in ["spain", "france", "dutch"] {
        assert_eq!(
            table.mail_of(party).await,
            ["Welcome", "A word\nin your ear"]
        );
    }
    let from_letter = table.api(&format!("/messages?after={}", sent["id"].as_str().unwrap()));
    for outsider in ["austria", "moderator", "stranger"] {
        assert_eq!(table.mail_of(outsider).await, ["Welcome"]);
        table.client(outsider).get(&from_letter).await.error(404);
        assert!(
            !table
                .client(outsider)
                .get(&table.api("/export"))
                .await
                .text()
                .contains("your ear")
        );
    }
}

#[tokio::test]
async fn letters_close_in_a_military_phase_and_the_thread_does_not() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("sweden", "halt").await;
    assert!(
        table
            .write("spain", &["france"], "Psst")
            .await
            .error(422)
            .contains("rule 4")
    );
    table.write("spain", &[], "Good luck").await.ok();
    assert_eq!(table.mail_of("france").await, ["Good luck"]);
}

#[tokio::test]
async fn a_message_that_cannot_be_sent_says_why() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.write("stranger", &[], "Hello").await.error(401);
    table
        .write("moderator", &["spain"], "Hello")
        .await
        .error(403);
    table.write("spain", &["spain"], "Hello").await.error(422);
    assert!(
        table
            .write("spain", &["prussia"], "Hello")
            .await
            .error(422)
            .contains("prussia")
    );
    table.write("spain", &[], " \r\n").await.error(422);
    assert!(
        table
            .write("spain", &[], &"x".repeat(10_001))
            .await
            .error(413)
            .contains("10000")
    );
    let misspelt = json!({"too": ["france"], "body": "Secret"});
    table
        .client("spain")
        .post(&table.api("/messages"), misspelt)
        .await
        .error(400);
    assert!(table.mail_of("spain").await.is_empty());
}

#[tokio::test]
async fn messages_are_paged_both_ways() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    for number in 1..=5 {
        table.write("spain", &[], &number.to_string()).await.ok();
    }
    let page = async |query: String| {
        server
            .get(&table.api(&format!("/messages?limit=2&{query}")))
            .await
            .ok()
    };
    let id =
        |page: &Value, index: usize| page["messages"][index]["id"].as_str().unwrap().to_owned();
    let gist = |page: &Value| {
        json!([
            page["has_earlier"],
            page["messages"][0]["body"],
            page["messages"][1]["body"],
            page["has_later"]
        ])
    };

    let latest = page(String::new()).await;
    assert_eq!(gist(&latest), json!([true, "4", "5", false]));
    let middle = page(format!("before={}", id(&latest, 0))).await;
    assert_eq!(gist(&middle), json!([true, "2", "3", true]));
    assert_eq!(
        gist(&page(format!("before={}", id(&middle, 0))).await),
        json!([false, "1", null, true])
    );
    assert_eq!(
        gist(&page(format!("after={}", id(&middle, 0))).await),
        json!([true, "3", "4", true])
    );
}
