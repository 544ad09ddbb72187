//! Pictures that are set into a reply's text.

use chancery::channels::mail_in::ImapMailbox;
use serde_json::{Value, json};

use super::files::part;
use super::imap_server::ImapServer;
use super::pipe::pipe;
use super::programs::{addressed, html, marked, multipart, plain};
use super::{Game, says};
use crate::attachments::camera;
use crate::harness::{ReceivedMail, sample};

const WROTE: &str = "On 26 Dec 2026, at 10:02, Chancery wrote:";

fn inline(name: &str, id: &str) -> String {
    let (kind, bytes) = match name.ends_with(".jpg") {
        true => ("jpeg", sample("photo.jpg")),
        false => ("png", sample("board.png")),
    };
    let headers =
        format!("Content-Type: image/{kind}\r\nContent-Disposition: inline; filename={name}");
    part(&format!("{headers}\r\nContent-ID: <{id}>"), &bytes)
}

fn cited(letter: &ReceivedMail) -> String {
    format!(
        "<blockquote type=cite>{}<img src=\"cid:old\"></blockquote>",
        letter.html()
    )
}

impl Game {
    /// The answer, and the words and the file's name of the latest letter.
    async fn picture(&self, letter: &ReceivedMail, content: &str) -> (ReceivedMail, [Value; 2]) {
        let answer = self.send(&addressed(letter, content)).await;
        let mut latest = self.latest("france").await;
        (
            answer,
            [latest["body"].take(), latest["file"]["name"].take()],
        )
    }
}

#[tokio::test]
async fn a_photo_in_the_text_goes_with_the_letter_as_each_program_sends_it() {
    let game = Game::start().await;
    let letter = game.letter("Show me.").await;
    let (photo, old) = (inline("photo.jpg", "ii_m1@mail"), inline("old.png", "old"));
    let (quoted, cited) = (
        format!("{WROTE}\n{}", marked(&letter.text())),
        cited(&letter),
    );
    let page = html(&format!(
        "Here.<br><img src='cid:ii_m1%40mail' width=\"562\"><br>See?{cited}"
    ));
    let gmail = multipart(
        "alternative",
        &[
            plain(&format!("Here.\n[image: photo.jpg]\nSee?\n\n{quoted}")),
            page.clone(),
        ],
    );
    let unmarked = html(&format!(
        "<p>Here.<p><img src=cid:ii_m1@mail><p>See?<p>{WROTE}</p>{}",
        letter.html().replace("</h1>", "</h1><img src=cid:old>")
    ));
    let apple = multipart(
        "mixed",
        &[html("Here."), photo.clone(), html(&format!("See?{cited}"))],
    );
    for content in [
        multipart("related", &[gmail, old.clone(), photo.clone()]),
        multipart("related", &[unmarked, old.clone(), photo.clone()]),
        multipart(
            "alternative",
            &[
                plain(&format!("Here.\n\u{fffc}\nSee?\n{quoted}")),
                multipart("related", &[page, old, photo.clone()]),
            ],
        ),
        multipart(
            "alternative",
            &[plain(&format!("Here.\n\nSee?\n{quoted}")), apple],
        ),
        multipart(
            "mixed",
            &[
                plain("Here.\n"),
                photo,
                plain(&format!("See?\n\nSent from my iPhone\n\n{quoted}")),
            ],
        ),
    ] {
        game.letter("Again.").await;
        let (_, sent) = game.picture(&letter, &content).await;
        assert_eq!(sent, ["Here.\n\nSee?", "photo.jpg"], "{content}");
    }
}

#[tokio::test]
async fn a_photo_needs_no_words() {
    let game = Game::start().await;
    let letter = game.letter("Show me.").await;
    let page = html(&format!(
        "<img src=cid:a><br>Sent from my iPhone{}",
        cited(&letter)
    ));
    let (_, sent) = game
        .picture(
            &letter,
            &multipart("related", &[page, inline("photo.jpg", "a")]),
        )
        .await;
    assert_eq!(sent, ["", "photo.jpg"]);
}

#[tokio::test]
async fn a_signatures_logo_and_a_quoted_picture_stay_behind() {
    let game = Game::start().await;
    let letter = game.letter("Agreed?").await;
    for signature in [
        "-- <br><img src=cid:a>",
        "<p>Ann Lee<br>Acme Ltd<br><img src=cid:a>",
        "<div class=gmail_signature><img src=cid:a></div>",
        "<img width=120 height=40 src=cid:a>",
    ] {
        let page = html(&format!("<p>Agreed.</p>{signature}{}", cited(&letter)));
        let content = multipart(
            "related",
            &[page, inline("image001.png", "a"), inline("old.png", "old")],
        );
        let (answer, [_, file]) = game.picture(&letter, &content).await;
        assert_eq!(file, json!(null), "{signature}");
        says(&answer, "went to France");
        says(
            &answer,
            "image001.png: It seems to be part of your signature",
        );
        says(&answer, "old.png: It is part of the quotation");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_motion_photo_of_48_megapixels_comes_by_pipe_or_imap_even_under_a_signature() {
    let game = Game::start().await;
    let letter = game.letter("Show me.").await;
    let still = camera::baseline(8064, 6048);
    let film = camera::film("mp42", (34 << 20) - still.len());
    let bytes = [still, film].concat();
    let photo = part(
        "Content-Type: image/jpeg; name=PXL.MP.jpg\r\nContent-ID: <a>",
        &bytes,
    );
    let page = html("<p>Here.<p>Ann Lee<p><img src=cid:a>");
    let content = multipart("related", &[page, photo]);

    assert_eq!(
        pipe(game.server.folder(), "", &addressed(&letter, &content)).0,
        0
    );
    let piped = game.latest("france").await;
    let imap = ImapServer::start(false).await;
    imap.deliver(addressed(&letter, &content));
    let mailbox = ImapMailbox::new(imap.url().parse().unwrap());
    mailbox.collect(&game.server.service).await.unwrap();
    let collected = game.latest("france").await;
    assert_ne!(piped["id"], collected["id"]);
    for sent in [piped, collected] {
        assert_eq!(sent["file"]["pixels"], json!([1512, 2016]), "{sent}");
    }
}

#[tokio::test]
async fn words_do_not_go_without_their_picture() {
    let game = Game::start().await;
    let letter = game.letter("Show me.").await;
    let heic = part(
        "Content-Type: image/heic; name=IMG_1.HEIC",
        b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    );
    let (answer, [body, _]) = game
        .picture(&letter, &multipart("mixed", &[plain("Here."), heic]))
        .await;
    says(&answer, "Nothing was done.");
    says(&answer, "HEIC");
    assert_eq!(body, "Show me.");
}
