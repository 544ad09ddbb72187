//! Rate limits.

use chancery::service::LimitedAction;
use jiff::SignedDuration;
use reqwest::Method;
use reqwest::multipart::Form;
use serde_json::json;
use tempfile::TempDir;

use super::{a_game, post_form, says, with_rates};
use crate::harness::{Page, Process, Reply, Table, command};

/// Lowers one action's limit, and leaves the rest as they are.
macro_rules! only {
    ($action:ident, $most:expr) => {
        with_rates(|action| match action {
            LimitedAction::$action => $most,
            _ => action.most(),
        })
    };
}

#[track_caller]
fn wait_of(reply: &Reply) -> i64 {
    reply.expect(429).header("retry-after").parse().unwrap()
}

/// The form that came back, which says why.
#[track_caller]
fn handed_back(reply: Reply, excess: &str) -> Page {
    assert!(wait_of(&reply) > 0);
    let page = Page::from(reply);
    says(&page.text(".refusal"), &format!("{excess}. Try again in"));
    page
}

#[tokio::test]
async fn games_are_counted_however_they_are_made_and_the_wait_is_true() {
    let server = only!(Host, 2).await;
    let play = [("game", "westphalia")];
    server.post("/api/games", a_game()).await.expect(201);
    post_form(&server, "/play", &play).await.expect(303);

    let refused = server.post("/api/games", a_game()).await;
    let excess = "Your network has tried to create too many games";
    says(&refused.error(429), excess);
    handed_back(post_form(&server, "/play", &play).await, excess);
    let form = Form::new().text("game", "hre").text("title", "The diet");
    let sent = Reply::to(server.request(Method::POST, "/host").multipart(form)).await;
    let form = handed_back(sent, excess).form("Create the game");
    assert_eq!(form.value("title"), "The diet");
    assert_eq!(server.count("SELECT count(*) FROM games"), 2);

    let wait = wait_of(&refused);
    assert!((1700..=1800).contains(&wait), "{wait}");
    server.clock.advance(SignedDuration::from_secs(wait));
    server.post("/api/games", a_game()).await.expect(201);
    server.post("/api/games", a_game()).await.expect(429);
}

#[tokio::test]
async fn a_repeat_is_neither_counted_nor_refused() {
    let server = with_rates(|_| 2).await;
    let table = Table::hosted(&server, json!({})).await;
    let (host, post) = (&table.moderator, json!({"to": [], "body": "Welcome."}));
    for _ in 0..4 {
        host.post_once("/api/games", "a", a_game())
            .await
            .expect(201);
        for seat in ["spain", "france"] {
            let path = format!("/api/invitations/{}", table.invitations[seat]);
            let joining = json!({"name": "Anna", "second_seat": true});
            host.post(&path, joining).await.ok();
        }
    }
    for key in ["b", "b", "b", "c", "c"] {
        let path = table.api("/messages");
        host.post_once(&path, key, post.clone()).await.ok();
    }
    table.write("moderator", &[], "A third.").await.error(429);
}

#[tokio::test]
async fn a_seat_that_is_refused_keeps_its_invitation() {
    let server = only!(Join, 1).await;
    let mut table = Table::hosted(&server, json!({})).await;
    let [first, second] = ["spain", "dutch"].map(|seat| table.invitations[seat].clone());
    table.join(&first, json!({"name": "Anna"})).await;

    let path = format!("/invitations/{second}");
    let refused = post_form(&server, &path, &[("name", "Bram")]).await;
    let page = handed_back(refused, "taken too many seats");
    assert_eq!(page.form("Take the seat").value("name"), "Bram");
    let (path, bram) = (format!("/api{path}"), json!({"name": "Bram"}));
    let wait = wait_of(&server.post(&path, bram.clone()).await);
    server.clock.advance(SignedDuration::from_secs(wait));
    table.join(&second, bram).await;
}

#[tokio::test]
async fn messages_are_counted_by_player_and_never_stop_an_order() {
    let server = only!(Write, 2).await;
    let table = Table::started(&server).await;
    table.write("spain", &[], "One.").await.ok();
    table.write("spain", &["dutch"], "Two.").await.ok();
    assert!(wait_of(&table.write("spain", &[], "Three.").await) > 0);

    let (spain, path) = (table.client("spain"), table.page("/letters"));
    let refused = post_form(spain, &path, &[("body", "Hear me.")]).await;
    let page = handed_back(refused, "You have sent too many messages");
    assert_eq!(page.form("Post").value("body"), "Hear me.");
    table.write("dutch", &[], "Peace.").await.ok();
    table.give_default("spain").await;
    assert_eq!(table.mail_of("stranger").await, ["One.", "Peace."]);
}

#[tokio::test]
async fn new_players_do_not_bring_new_room_for_mail() {
    let server = only!(Mail, 1).await;
    let mut table = Table::hosted(&server, json!({})).await;
    let [first, second] = ["spain", "dutch"].map(|seat| table.invitations[seat].clone());
    let envoy = |email| json!({"name": "Envoy", "email": email});
    table.join(&first, envoy("a@players.example")).await;

    let excess = "mail sent to too many addresses";
    let path = format!("/api/invitations/{second}");
    let refused = server.post(&path, envoy("b@players.example")).await;
    says(&refused.error(429), excess);
    let fields = [("invitation", &*second), ("email", "c@players.example")];
    let refused = post_form(&table.moderator, &table.page("/invite"), &fields).await;
    let form = handed_back(refused, excess).form("Mail the invitation");
    assert_eq!(form.value("email"), "c@players.example");

    let save = async |email| {
        let fields = [("email", email), ("preference", "off")];
        post_form(table.client("spain"), "/me/mail", &fields).await
    };
    handed_back(save("d@players.example").await, excess);
    save("a@players.example").await.expect(303);
    table.join(&second, envoy("")).await;
}

#[tokio::test]
async fn links_to_sign_in_are_counted_whatever_the_address() {
    let server = only!(AskToSignIn, 1).await;
    let ask = async |email| post_form(&server, "/sign-in", &[("email", email)]).await;
    ask("a@players.example").await.expect(303);
    let page = handed_back(ask("b@players.example").await, "links to sign in");
    assert_eq!(page.form("Mail me").value("email"), "b@players.example");
}

#[tokio::test]
async fn a_png_is_counted_and_an_svg_is_not() {
    let server = only!(DrawMap, 1).await;
    let table = Table::started(&server).await;
    // A report that is not there is quicker than a drawing, and counts the same.
    let (absent, png) = (table.page("/map.png?report=9"), table.page("/map.png"));
    server.get(&absent).await.expect(404);
    let refused = server.get(&png).await;
    assert!(wait_of(&refused) > 0);
    says(&refused.text(), "too many pictures of maps");
    server.get(&table.page("/map.svg")).await.expect(200);
}

#[tokio::test]
async fn the_binary_has_limits_unless_they_are_turned_off() {
    for (variables, last) in [(vec![], 429), (vec![("CHANCERY_RATE_LIMIT", "OFF")], 422)] {
        let data = TempDir::new().unwrap();
        let server = Process::serve_by(command().envs(variables), data.path());
        // An empty address is quicker than a write, and counts the same.
        let ask = async || post_form(&server.client, "/sign-in", &[]).await.status;
        for _ in 0..LimitedAction::AskToSignIn.most() {
            assert_eq!(ask().await, 422);
        }
        assert_eq!(ask().await, last);
    }
}
