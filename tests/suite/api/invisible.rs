//! Text that nobody could see is empty.

use serde_json::{Value, json};

use crate::harness::{Server, Table};

const INVISIBLE: [&str; 9] = [
    "\u{200c}\u{200d} \u{2060}",
    "\u{3164}",
    "\u{115f}\u{1160}\u{ffa0}",
    "\u{2800}\u{2800}",
    "\u{fe0f}\u{e0100}",
    "\u{ad}\u{34f}\u{180e}",
    "\u{200e}\u{61c}",
    "\u{e0041}\u{e007f}",
    "\u{a0}\u{3000}\u{fff9}",
];

#[tokio::test]
async fn a_name_that_cannot_be_seen_is_refused_and_the_invitation_kept() {
    let server = Server::start().await;
    let mut table = Table::hosted(&server, json!({})).await;
    let input: Value = toml::from_str(include_str!("../../inputs/17-invisible-name.toml")).unwrap();
    let sent = char::from_u32(input["code_point"].as_u64().unwrap() as u32).unwrap();
    let code = table.invitations["spain"].clone();
    for name in [&*sent.to_string()].into_iter().chain(INVISIBLE) {
        let path = format!("/api/invitations/{code}");
        let refused = server.post(&path, json!({"name": name})).await;
        assert_eq!(refused.error(422), "The name cannot be empty.", "{name:?}");
    }
    table.join(&code, json!({"name": "Visible"})).await;
}

#[tokio::test]
async fn no_other_required_text_can_be_invisible() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let before = table.views().await;
    for text in INVISIBLE {
        let host = async |body| server.post("/api/games", body).await;
        let seats = format!(r#"["north", {{ id = "south", name = "{text}" }}]"#);
        let pack = |title, seats| {
            let pack = format!(
                "format = 1\nid = \"a\"\ntitle = \"{title}\"\nsummary = \"A\"\nseats = {seats}"
            );
            json!({"game": "table", "title": "A", "scenario": pack})
        };
        for refused in [
            host(json!({"game": "table", "title": text})).await,
            host(pack(text, r#"["north"]"#)).await,
            host(pack("A", &seats)).await,
            table.act(json!({"act": "rename", "title": text})).await,
            table.act(json!({"act": "ruling", "text": text})).await,
            table.act(json!({"act": "end", "reason": text})).await,
            table
                .write("spain", &["france"], &format!("{text}\n{text}"))
                .await,
        ] {
            assert!(
                refused.error(422).contains("cannot be empty"),
                "{text:?}: {}",
                refused.text()
            );
        }
        let named = json!({"game": "table", "title": "A", "options": {"seats": ["north", text]}});
        host(named).await.error(422);
    }
    assert_eq!(table.views().await, before);
}

#[tokio::test]
async fn joiners_and_selectors_survive_beside_what_can_be_seen() {
    let server = Server::start().await;
    let mut table = Table::hosted(&server, json!({})).await;
    let names = [
        "👩\u{200d}👩\u{200d}👧",
        "علی\u{200c}رضا",
        "❤\u{fe0f}",
        "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        "⠁\u{2800}⠃",
        "한글",
    ];
    for ((seat, code), name) in table.invitations.clone().into_iter().zip(names) {
        table.join(&code, json!({"name": name})).await;
        let view = table.view("stranger").await;
        let mut chairs = view["seats"].as_array().unwrap().iter();
        assert_eq!(chairs.find(|it| it["id"] == seat).unwrap()["player"], name);
    }
}

#[tokio::test]
async fn a_moderator_whose_name_cannot_be_seen_has_given_none() {
    let server = Server::start().await;
    Table::hosted(&server, json!({"moderator_name": "\u{3164}"})).await;
    let unnamed = "SELECT count(*) FROM moderators WHERE name = ''";
    assert_eq!(server.count(unnamed), 1);
}
