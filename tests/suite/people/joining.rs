//! Taking a seat without an invitation.

use std::collections::BTreeSet;

use chancery::service::LimitedAction;
use futures_util::future::join_all;
use jiff::SignedDuration;
use serde_json::json;

use super::{NAMES, answer_for, apply, fill, lobby, newcomer, open_game};
use crate::harness::{Browser, Mailer, Server, Settings, Table};

const DAY: SignedDuration = SignedDuration::from_hours(24);

#[tokio::test]
async fn one_link_fills_a_game() {
    let server = Server::start().await;
    let table = open_game(&server, json!({})).await;
    let own = Browser::new(&table.moderator).open(&table.page("")).await;
    let link = own.attributes("#join-link", "value").remove(0);
    for name in &NAMES[..6] {
        let browser = Browser::new(&server);
        let form = browser
            .open(&link)
            .await
            .form("Take the seat")
            .with("name", name);
        assert_eq!(browser.send(&form).await.path, table.page(""));
        assert_eq!(
            browser.send(&form).await.path,
            table.page(""),
            "a second click"
        );
    }
    let view = table.view("stranger").await;
    let players = view["seats"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["player"].as_str().unwrap());
    assert_eq!(
        BTreeSet::from_iter(players),
        BTreeSet::from_iter(NAMES[..6].iter().copied())
    );
    assert_eq!(view["status"], "playing");
    let late = Browser::new(&server).open(&link).await;
    assert_eq!(
        late.text("#full"),
        "No seat is free in this game. See the open games."
    );
}

#[tokio::test]
async fn a_game_is_by_invitation_unless_its_host_says_otherwise() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({"public": true})).await;
    let refused = apply(&table, &server, json!({"name": "Ann"})).await;
    assert_eq!(refused.error(403), "This game is by invitation only.");
    table
        .act(json!({"act": "set_joining", "joining": "open"}))
        .await
        .ok();
    assert_eq!(lobby(&server).await.len(), 1);
    apply(&table, &server, json!({"name": "Ann"})).await.ok();
}

#[tokio::test]
async fn a_player_gets_one_of_the_powers_that_they_name() {
    let server = Server::start().await;
    let table = open_game(&server, json!({})).await;
    let mut seats = BTreeSet::new();
    for name in ["Ann", "Bo"] {
        let wish = json!({"name": name, "seats": ["spain", " FRANCE "]});
        seats.insert(apply(&table, &server, wish).await.ok()["seat"].to_string());
    }
    assert_eq!(Vec::from_iter(seats), [r#""france""#, r#""spain""#]);
    let refused = apply(&table, &server, json!({"name": "Cy", "seat": "spain"})).await;
    assert!(
        refused
            .error(409)
            .starts_with("No seat is free for Spain. A player is still wanted for Austria")
    );
    apply(&table, &server, json!({"name": "Cy", "seat": "atlantis"}))
        .await
        .error(422);
}

#[tokio::test]
async fn of_many_who_take_the_last_seat_at_once_one_gets_it() {
    let server = Server::start().await;
    let mut table = open_game(&server, json!({})).await;
    fill(&mut table, &NAMES[..5]).await;
    let players = server.count("SELECT count(*) FROM players");
    let racing = NAMES[5..]
        .iter()
        .map(|name| apply(&table, &server, json!({"name": name})));
    let (seated, refused): (Vec<_>, Vec<_>) = join_all(racing)
        .await
        .into_iter()
        .partition(|it| it.status == 200);
    assert_eq!((seated.len(), refused.len()), (1, 6));
    for refusal in refused {
        assert_eq!(refusal.error(409), "No seat is free in this game.");
    }
    assert_eq!(server.count("SELECT count(*) FROM players"), players + 1);
}

#[tokio::test]
async fn one_person_takes_one_seat() {
    let server = Server::start().await;
    let (table, ann) = (open_game(&server, json!({})).await, newcomer(&server).await);
    let racing = ["spain", "france", "sweden"]
        .map(|seat| apply(&table, &ann, json!({"name": seat, "seat": seat})));
    let refused = Vec::from_iter(
        join_all(racing)
            .await
            .into_iter()
            .filter(|it| it.status != 200),
    );
    assert_eq!(refused.len(), 2);
    assert_eq!(
        refused[0].error(409),
        "You already have a seat in this game, and one person takes only one."
    );
    assert_eq!(
        table.view("stranger").await["open_seats"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[tokio::test]
async fn a_copied_name_is_refused_and_what_was_typed_is_kept() {
    let server = Server::start().await;
    let mut table = open_game(&server, json!({})).await;
    fill(&mut table, &["Ann Miller"]).await;
    let browser = Browser::new(&server);
    let form = browser
        .open(&table.page("/join"))
        .await
        .form("Take the seat");
    let page = browser
        .send(&form.with("name", "Аnn MiIler").with("words", "luck"))
        .await;
    assert_eq!(page.status, 422);
    assert!(
        page.text(".refusal")
            .contains("“Ann Miller” is at this table already.")
    );
    let form = page.form("Take the seat");
    assert_eq!(
        (form.value("name"), form.value("words")),
        ("Аnn MiIler", "luck")
    );
}

#[tokio::test]
async fn a_flood_of_arrivals_is_slowed() {
    let rates = |action| {
        if action == LimitedAction::Apply {
            2
        } else {
            100
        }
    };
    let server = Server::with(Settings {
        rates: Some(rates),
        ..Settings::default()
    })
    .await;
    let mut table = open_game(&server, json!({})).await;
    fill(&mut table, &NAMES[..2]).await;
    let refused = apply(&table, &server, json!({"name": "Cy"})).await;
    assert!(!refused.expect(429).header("retry-after").is_empty());
}

#[tokio::test]
async fn a_host_can_ask_for_a_record() {
    let server = Server::start().await;
    let strict = open_game(&server, json!({"reliability": 90})).await;
    let mut first = open_game(&server, json!({})).await;
    let spain = json!({"name": "Ann", "seat": "spain"});
    let ann = server.named_in(&apply(&first, &server, spain).await.ok());
    fill(&mut first, &NAMES[1..6]).await;
    let refused = apply(&strict, &ann, json!({"name": "Ann"}))
        .await
        .error(422);
    assert!(
        refused.contains("90% of their deadlines, and a record begins at 10"),
        "{refused}"
    );
    let seat = first.find(&ann).await.unwrap();
    answer_for(&first, &seat, 10).await;
    first.finish().await;
    apply(&strict, &ann, json!({"name": "Ann"})).await.ok();
}

#[tokio::test]
async fn the_host_fills_the_rest_with_bots() {
    let server = Server::start().await;
    let mut table = open_game(&server, json!({})).await;
    fill(&mut table, &NAMES[..2]).await;
    let browser = Browser::new(&table.moderator);
    let form = browser
        .open(&table.page(""))
        .await
        .form("Fill the rest with bots");
    for _ in 0..2 {
        assert_eq!(browser.send(&form).await.status, 200);
    }
    let view = table.view("stranger").await;
    let bots = view["seats"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["bot"] == true);
    assert_eq!(
        (view["status"].as_str(), bots.count()),
        (Some("playing"), 4)
    );
    assert!(lobby(&server).await.is_empty());
}

#[tokio::test]
async fn a_game_that_never_fills_is_closed_with_notice() {
    let server = Server::start().await;
    let (post, table) = (
        Mailer::of(&server).await,
        open_game(&server, json!({})).await,
    );
    let invited = Table::hosted(&server, json!({})).await;
    apply(
        &table,
        &server,
        json!({"name": "Ann", "email": "ann@players.example"}),
    )
    .await
    .ok();
    let confirmation = post.deliver().await.remove(0).token();
    server
        .service
        .mailboxes()
        .confirm_address(&confirmation)
        .await
        .unwrap();

    server.wait(26 * DAY).await;
    assert!(post.deliver().await.is_empty());
    // An outage takes nothing off the notice.
    server.wait(10 * DAY).await;
    assert!(
        post.deliver().await[0]
            .text()
            .contains("Unless its seats are filled")
    );
    server.wait(2 * DAY).await;
    assert_eq!(lobby(&server).await.len(), 1);
    server.wait(DAY).await;
    assert!(
        post.deliver().await[0]
            .text()
            .contains("The game is closed")
    );
    assert!(lobby(&server).await.is_empty());
    apply(&table, &server, json!({"name": "Bo"}))
        .await
        .error(409);
    let page = Browser::new(&server).open(&table.page("")).await;
    assert!(page.text("h2").contains("This game is closed"));
    assert_eq!(invited.view("stranger").await["status"], "seating");
}
