//! Boards that a host brings: the library and its editor, pictures, counters, and a table's pace.

mod counters;
mod editor;
mod files;
mod pace;
mod packs;
mod pictures;
mod rules;
mod westphalia;

use chancery::games;
use serde_json::json;

use crate::harness::{Browser, Client, Page, Server, Table};

/// The standard Westphalia, with other areas.
pub fn own_westphalia() -> String {
    let standard = games::find("westphalia").unwrap().about.scenario;
    standard[..standard.find("[area.").unwrap()].to_owned() + include_str!("areas.toml")
}

/// A host, with one item of their library open.
struct Host {
    client: Client,
    browser: Browser,
    item: String,
}

impl Host {
    async fn starting(server: &Server, start: &str) -> Self {
        let client = server.with_token(&chancery::service::random_code(32));
        let browser = Browser::new(&client);
        let form = browser.open("/library").await.form("Begin");
        let page = browser
            .send(&form.with("start", start).with("name", "My box"))
            .await;
        Self {
            item: item_of(&page),
            client,
            browser,
        }
    }

    /// With `text` in place of what it started from.
    async fn with_text(server: &Server, start: &str, text: &str) -> Self {
        let host = Self::starting(server, start).await;
        let form = host.open("/text").await.form("Save the text");
        assert_eq!(
            host.browser.send(&form.with("text", text)).await.status,
            200
        );
        host
    }

    async fn open(&self, rest: &str) -> Page {
        self.browser.open(&format!("{}{rest}", self.item)).await
    }

    async fn text(&self) -> String {
        self.open("/text")
            .await
            .form("Save the text")
            .value("text")
            .to_owned()
    }

    async fn upload_board(&self, name: &str, bytes: Vec<u8>) -> Page {
        let form = self.open("/board").await.form("Upload the picture");
        self.browser.send(&form.with_file(name, bytes)).await
    }

    /// A game of the item, with other people in its seats.
    async fn start_game(&self, server: &Server, game: &str) -> Table {
        let mut table = Table::hosted(
            &self.client,
            json!({"game": game, "scenario": self.text().await}),
        )
        .await;
        table.stranger = Client::clone(server);
        for (seat, code) in table.invitations.clone() {
            table.join(&code, json!({"name": seat})).await;
        }
        table
    }

    /// What the board's script sends for a click.
    async fn click(&self, fields: &[(&str, &str)]) {
        self.client
            .submit(&format!("{}/board", self.item), fields)
            .await
            .expect(303);
    }
}

#[track_caller]
fn item_of(page: &Page) -> String {
    assert_eq!(page.status, 200, "{}", page.text(".refusal, #failure"));
    page.path.rsplit_once('/').unwrap().0.to_owned()
}

#[track_caller]
fn says(text: &str, words: &str) {
    assert!(text.contains(words), "no “{words}” in:\n{text}");
}
