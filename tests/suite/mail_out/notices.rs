use jiff::SignedDuration;
use mail_parser::MimeHeaders;
use serde_json::json;

use super::{a_day, readers, says, scene, to};
use crate::harness::{Mailer, Server};

#[tokio::test]
async fn a_turn_says_what_is_asked_and_until_when_in_the_players_zone() {
    let server = Server::start().await;
    server.clock.set("2030-05-03T09:00Z".parse().unwrap());
    let post = Mailer::of(&server).await;
    let table = post.table(&server, a_day()).await;
    let first = post.deliver().await;
    let (turn, prompt) = (to(&first, "spain"), table.prompt("spain").await);
    let asked = prompt["text"].as_str().unwrap();
    says(
        turn,
        &[
            asked,
            "\n    ready",
            "Saturday 4 May, 09:00 UTC",
            "for Austria to choose a goal",
        ],
    );
    says(turn, &[turn.token().expose(), &table.page("")]);
    assert!(turn.header("Message-ID").contains(turn.token().expose()));
    assert_eq!(turn.header("Auto-Submitted"), "auto-generated");

    let context = server
        .service
        .inbox()
        .reply_context(&turn.token())
        .await
        .unwrap()
        .unwrap();
    server
        .service
        .accounts()
        .set_zone(context.player, "Europe/Madrid")
        .await
        .unwrap();
    table
        .write("dutch", &[], "Hurry, all of you")
        .await
        .expect(200);
    table.give_default("france").await;
    assert!(post.deliver().await.is_empty());
    server.wait(SignedDuration::from_hours(19)).await;
    let later = post.deliver().await;
    assert_eq!(
        readers(&later),
        ["austria", "bavaria", "dutch", "spain", "sweden"]
    );
    let reminder = to(&later, "spain");
    says(reminder, &["A reminder", "11:00 CEST", "Hurry, all of you"]);
    for name in ["Subject", "References"] {
        assert_eq!(reminder.header(name), turn.header(name));
    }
}

#[tokio::test]
async fn letters_and_offers_reach_only_their_parties_each_in_its_own_mail() {
    let (_server, post, table) = scene(json!({})).await;
    table
        .write("spain", &["france"], "Sign <script>Peace</script> **now**")
        .await
        .expect(200);
    table
        .order("spain", "offer debt 1 spain to france")
        .await
        .ok();
    let mail = post.deliver().await;
    assert_eq!(readers(&mail), ["france", "france"]);
    says(&mail[0], &["A letter from Spain", "| Sign <script>Peace"]);
    assert!(
        mail[0]
            .html()
            .contains("&lt;script&gt;Peace&lt;/script&gt; <strong>now")
    );
    says(
        &mail[1],
        &["An offer from Spain", "Costs:", "\n    accept "],
    );
    assert!(mail[0].token() != mail[1].token());

    table.act(json!({"act": "remind"})).await.ok();
    let mail = post.deliver().await;
    assert!(to(&mail, "france").text().contains("A reminder"));
    for seat in ["austria", "bavaria", "dutch", "sweden"] {
        let text = to(&mail, seat).text();
        assert!(
            !text.contains("Peace<") && !text.contains("offers"),
            "{text}"
        );
    }
}

#[tokio::test]
async fn what_comes_together_is_one_mail_with_the_last_map() {
    let (_server, post, table) = scene(json!({})).await;
    table
        .order("spain", "offer debt 1 spain to france")
        .await
        .ok();
    table.finish().await;
    let mail = post.deliver().await;
    let last = to(&mail, "france");
    says(last, &["The game is over", "Report 1:", "Report 2:"]);
    assert!(!last.text().contains("your turn") && !last.text().contains("accept "));
    let parsed = last.parsed();
    let map = parsed.attachment(0).unwrap();
    assert!(map.contents().starts_with(b"\x89PNG") && map.contents().len() < 450_000);
    assert!(
        last.html()
            .contains(&format!("cid:{}", map.content_id().unwrap()))
    );
}

#[tokio::test]
async fn a_turn_that_is_answered_or_paused_before_it_goes_is_dropped() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = post.table(&server, json!({})).await;
    table.give_default("spain").await;
    assert_eq!(
        readers(&post.deliver().await),
        ["austria", "bavaria", "dutch", "france", "sweden"]
    );
    for act in ["remind", "pause"] {
        table.act(json!({"act": act})).await.ok();
    }
    let mail = post.deliver().await;
    says(to(&mail, "france"), &["The game is paused"]);
    assert!(mail.iter().all(|it| !it.text().contains("your turn")));
}

#[tokio::test]
async fn trial_18_everyone_is_told_that_time_is_given_back() {
    let (server, post, _) = scene(a_day()).await;
    server.service.recover().await.unwrap();
    server.clock.advance(SignedDuration::from_hours(72));
    server.service.recover().await.unwrap();
    let mail = post.deliver().await;
    assert_eq!(mail.len(), 6);
    mail.iter()
        .for_each(|it| says(it, &["That time is given back", "The deadline is"]));
}

#[tokio::test]
async fn trial_22_a_replaced_player_is_told_and_gets_nothing_more_of_the_seat() {
    let (server, post, table) = scene(json!({})).await;
    table
        .write("spain", &["france"], "Earlier")
        .await
        .expect(200);
    let token = post.deliver().await[0].token();
    table
        .write("spain", &["france"], "In the post")
        .await
        .expect(200);
    let path = format!("/api/invitations/{}", table.replace("france").await);
    table
        .moderator
        .post(&path, json!({"name": "Host"}))
        .await
        .ok();
    let mail = post.deliver().await;
    assert_eq!(mail.len(), 6);
    let farewell = to(&mail, "france");
    says(
        farewell,
        &[
            "removes Envoy of france",
            "Host, the moderator, takes the seat",
        ],
    );
    assert!(!farewell.text().contains("In the post") && farewell.header("Reply-To").is_empty());
    assert!(
        server
            .service
            .inbox()
            .reply_context(&token)
            .await
            .unwrap()
            .is_none()
    );
}

#[tokio::test]
async fn trial_23_after_a_take_back_mail_asks_those_who_are_awaited() {
    let (_server, post, table) = scene(json!({})).await;
    table.advance_to("spain", "italy").await;
    table.advance_to("spain", "ready").await;
    table.advance().await;
    table
        .act(json!({"act": "take_back", "report": 2, "reason": "A misclick"}))
        .await
        .ok();
    let mut mail = post.deliver().await;
    assert_eq!(mail.len(), 6);
    mail.retain(|it| it.text().contains("It is your turn"));
    let mut awaited = table.awaiting().await;
    awaited.sort();
    assert_eq!(readers(&mail), awaited);
}

#[tokio::test]
async fn trial_35_a_visit_just_before_a_turn_does_not_silence_it() {
    let (server, post, table) = scene(json!({})).await;
    table.client("spain").get(&table.page("")).await.expect(200);
    server.wait(SignedDuration::from_mins(1)).await;
    table.advance_to("spain", "italy").await;
    let mail = post.deliver().await;
    says(to(&mail, "spain"), &["It is your turn"]);
}

#[tokio::test]
async fn one_mail_holds_the_latest_reports_and_links_to_the_rest() {
    let (_server, post, table) = scene(json!({})).await;
    for _ in 0..27 {
        let act = json!({"act": "take_back", "report": 1, "reason": "Once more"});
        table.act(act).await.ok();
        table.advance().await;
    }
    let mail = post.deliver().await;
    says(
        to(&mail, "france"),
        &["The earlier reports are on the site"],
    );
    assert_eq!(
        to(&mail, "france")
            .text()
            .matches("This report on the site")
            .count(),
        25
    );
}

#[tokio::test]
async fn several_offers_come_after_the_question() {
    let (_server, post, table) = scene(json!({})).await;
    for debt in 1..=3 {
        table
            .order("spain", &format!("offer debt {debt} spain to france"))
            .await
            .ok();
    }
    let (mail, prompt) = (post.deliver().await, table.prompt("france").await);
    let text = to(&mail, "france").text();
    let at = |words| text.find(words).unwrap();
    assert!(
        at(prompt["text"].as_str().unwrap()) < at("takes over 1 debt"),
        "{text}"
    );
}

#[tokio::test]
async fn a_turn_gives_the_treasury_with_its_question() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    post.table(&server, json!({"game": "hre"})).await;
    says(to(&post.deliver().await, "spain"), &["Your treasury has"]);
}
