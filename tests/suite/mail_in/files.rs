//! Replies that carry files.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Game, reply, says};
use crate::harness::{ReceivedMail, sample};

/// A plain mail as the first part of one whose boundary is `b`.
pub fn mixed(raw: &str) -> String {
    let mixed = "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type:";
    raw.replacen("Content-Type:", mixed, 1)
}

pub fn part(headers: &str, bytes: &[u8]) -> String {
    let bytes = BASE64_STANDARD.encode(bytes);
    format!("{headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n{bytes}\r\n")
}

fn attached(name: &str) -> String {
    let headers = format!(
        "Content-Type: application/octet-stream\r\nContent-Disposition: attachment; filename={name}"
    );
    part(&headers, &sample(name))
}

impl Game {
    /// Spain replies with `words` and then `parts`. Returns the answer, and its last message's file.
    async fn enclose(&self, words: &str, parts: &[String]) -> (ReceivedMail, Value) {
        let raw = mixed(&reply(self.notice("spain"), words));
        let parts = String::from_iter(parts.iter().map(|part| format!("--b\r\n{part}")));
        let answer = self.send(&format!("{raw}{parts}--b--\r\n")).await;
        (answer, self.latest("spain").await["file"]["name"].take())
    }
}

#[tokio::test]
async fn a_message_takes_the_first_good_file_and_the_answer_names_the_rest() {
    let game = Game::start().await;
    let files = ["module.vmod", "turn.vlog", "board.png"].map(attached);
    let (answer, file) = game.enclose("letter to France\nMy move", &files).await;
    assert_eq!(file, "turn.vlog");
    says(&answer, "Attached: turn.vlog (VASSAL log, 1 KiB)");
    says(&answer, "These files were not taken:");
    says(&answer, "module.vmod: The file is not of a kind");
    says(&answer, "board.png: A message can carry one file.");

    let (_, file) = game.enclose("post", &[attached("photo.jpg")]).await;
    assert_eq!(file, "photo.jpg");
    let (answer, _) = game.enclose("post", &[attached("module.vmod")]).await;
    says(&answer, "Nothing was done. The file is not of a kind");
}

#[tokio::test]
async fn orders_are_taken_without_their_file() {
    let game = Game::start().await;
    let (answer, file) = game.enclose("ready", &[attached("board.png")]).await;
    says(
        &answer,
        "board.png: Only a post or a letter can carry a file.",
    );
    assert!(file.is_null() && !game.awaits("spain").await);
}

#[tokio::test]
async fn a_logo_or_the_quoted_map_is_not_posted() {
    let game = Game::start().await;
    let inline = |name: &str, id: &str| {
        let headers = format!("Content-Type: image/png; name={name}\r\nContent-ID: <{id}>");
        part(&headers, &sample("board.png"))
    };
    let parts = [
        part("Content-Type: text/html", b"<img src='cid:logo@work'>"),
        inline("logo.png", "logo@work"),
        inline("map.png", "map@chancery.invalid"),
    ];
    let (answer, file) = game.enclose("post: Peace?", &parts).await;
    says(&answer, "You posted this");
    says(&answer, "logo.png: It seems to be part of your signature");
    assert!(!answer.text().contains("map.png:"));
    assert_eq!(file, json!(null));
}
