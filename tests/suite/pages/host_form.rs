//! The host's form keeps what was typed, whatever redraws it.

use crate::harness::{Browser, Form, Server};

const TYPED: [(&str, &str); 8] = [
    ("title", "Our evening"),
    ("name", "Zoë"),
    ("email", "zoe@example.org"),
    ("seat", "-"),
    ("listing", "public"),
    ("schedule", "daily"),
    ("hour", "07:30"),
    ("day_off", "Sunday"),
];

async fn choose(browser: &Browser, form: Form, choice: &str) -> Form {
    let page = browser.send(&form.with("choose", choice)).await;
    assert_eq!((page.status, page.text(".refusal")), (200, String::new()));
    page.form("Create")
}

#[tokio::test]
async fn choosing_a_game_a_pack_or_the_players_keeps_what_was_typed() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let blank = browser.open("/host").await.form("Create");
    let mut form = (TYPED.iter()).fold(blank, |form, (name, value)| form.with(name, value));
    let choices = [
        ("option.scenario", "standard"),
        ("game", "hre"),
        ("option.players", "3"),
        ("option.players", "2"),
        ("game", "table"),
        ("option.pack", "eia"),
    ];
    for (name, value) in choices {
        form = choose(&browser, form, &format!("{name}={value}")).await;
        for (name, value) in TYPED.into_iter().chain([(name, value)]) {
            assert_eq!(form.value(name), value);
        }
    }
    assert_eq!(server.count("SELECT count(*) FROM games"), 0);
    let head = browser.send(&form).await.text(".game-head");
    assert!(head.contains("Our evening") && head.contains("Empires in Arms"));
}

#[tokio::test]
async fn a_plain_tables_seats_survive_a_look_at_another_pack() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let form = browser.open("/host?game=table").await.form("Create");
    let form = form
        .with("option.seats", "Red, Blue")
        .with("option.first_turn", "3");
    let other = choose(&browser, form, "option.pack=1812").await;
    assert_eq!(other.value("option.first_turn"), "3");

    let back = choose(&browser, other.clone(), "option.pack=plain").await;
    assert_eq!(back.value("option.seats"), "Red, Blue");
    let created = browser
        .send(&other.with("title", "T").with("name", "Host"))
        .await;
    assert!(created.text(".game-head").contains("1812"));
}

#[tokio::test]
async fn going_on_without_ones_own_pack_drops_only_the_pack() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let pack = "format = 1\nid = \"mine\"\nseats = [\"left\", \"right\"]";
    let form = browser.open("/host?game=table").await.form("Check it");
    let kept = browser
        .send(&form.with("title", "Mine").with_scenario(pack))
        .await;
    let page = browser.send(&kept.form("Go on without it")).await;
    assert_eq!(page.attributes("[name=bot]", "value"), ["north", "south"]);
    assert_eq!(page.form("Create").value("title"), "Mine");
}
