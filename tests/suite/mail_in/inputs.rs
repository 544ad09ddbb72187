//! Each reply in `tests/inputs/`, whose README gives the format.

use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::files::part;
use super::programs::{Links, addressed, html, marked, multipart, page_text, plain};
use super::{Game, says};
use crate::harness::{ReceivedMail, sample};

const LETTER: &str = "Shall we make common cause?";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Input {
    right: String,
    r#try: String,
    body: String,
    html: bool,
    photo: bool,
    reaction: Option<String>,
    may_refuse: bool,
    ready: Option<bool>,
    exactly: Option<String>,
    has: Vec<String>,
    lacks: Vec<String>,
    file: bool,
}

/// The inputs of one kind, each with its file's name.
fn inputs(kind: &str) -> Vec<(String, Input)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs");
    let mut inputs = Vec::new();
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.extension().is_some_and(|it| it == "toml") {
            let table: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
            if table["try"].as_str() == Some(kind) {
                let input: Input = table.try_into().unwrap();
                inputs.push((
                    format!("{}, {}: {}", path.display(), input.r#try, input.right),
                    input,
                ));
            }
        }
    }
    assert!(!inputs.is_empty());
    inputs
}

impl Input {
    fn reply_to(&self, mail: &ReceivedMail) -> String {
        let body = (self.body.replace("{notice}", &mail.text()))
            .replace("{quoted}", &marked(&mail.text()))
            .replace("{notice_html}", &mail.html())
            .replace(
                "{notice_from_html}",
                &page_text(&mail.html(), Links::Dropped),
            );
        let mut content = if self.html { html(&body) } else { plain(&body) };
        if self.photo {
            let photo = part(
                "Content-Type: image/jpeg\r\nContent-ID: <photo>",
                &sample("photo.jpg"),
            );
            content = multipart("related", &[content, photo]);
        }
        if let Some(emoji) = &self.reaction {
            let reaction = json!({"emoji": emoji, "version": 1}).to_string();
            let reaction = part(
                "Content-Type: text/vnd.google.email-reaction+json",
                reaction.as_bytes(),
            );
            content = multipart("alternative", &[content, reaction]);
        }
        addressed(mail, &content)
    }
}

#[tokio::test]
async fn each_reply_to_a_turn_comes_out_right() {
    for (name, input) in inputs("reply to turn") {
        for on_record in [true, false] {
            let game = Game::start().await;
            game.keep_record(on_record);
            let answer = game
                .send(&input.reply_to(game.notice("spain")))
                .await
                .text();
            let is_ready = !game.awaits("spain").await;
            let may_stand = input.may_refuse && !is_ready && answer.contains("Nothing was done.");
            assert!(
                Some(is_ready) == input.ready || may_stand,
                "{name}\n{answer}"
            );
        }
    }
}

#[tokio::test]
async fn each_reply_to_a_letter_comes_out_right() {
    let game = Game::start().await;
    for (name, input) in inputs("reply to letter") {
        for on_record in [true, false] {
            let letter = game.letter(LETTER).await;
            game.keep_record(on_record);
            let answer = game.send(&input.reply_to(&letter)).await;
            for outsider in ["sweden", "stranger"] {
                assert_eq!(game.table.mail_of(outsider).await, [""; 0], "{name}");
            }
            assert!(game.awaits("spain").await, "{name}");
            let latest = game.latest("france").await;
            let body = latest["body"].as_str().unwrap();
            if body == LETTER {
                assert!(input.may_refuse, "{name}\n{}", answer.text());
                says(&answer, "Nothing was done.");
                continue;
            }
            let is_right = input.exactly.as_ref().is_none_or(|it| it == body)
                && input.has.iter().all(|it| body.contains(it))
                && !input.lacks.iter().any(|it| body.contains(it))
                && !body.contains(LETTER)
                && latest["file"].is_object() == input.file;
            assert!(is_right, "{name}\n{latest}");
        }
    }
}
