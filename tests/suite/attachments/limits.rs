//! How much is taken.

use chancery::service::limits::{ATTACHMENT, LETTER_ATTACHMENTS, Size, THREAD_ATTACHMENTS};
use reqwest::Method;
use reqwest::multipart::Form;
use serde_json::{Value, json};

use super::{files_kept, game};
use crate::harness::{Reply, Server, file_part, sample};

#[tokio::test]
async fn a_file_can_reach_the_limit_and_not_pass_it() {
    let (_server, table) = game().await;
    let mut gif = sample("board.gif");
    gif.resize(ATTACHMENT.0, 0);
    let post = table.attach("spain", "", "a.gif", gif.clone()).await.ok();
    assert_eq!(post["file"]["size"], ATTACHMENT.0);
    gif.push(0);
    assert_eq!(
        table.attach("spain", "", "a.gif", gif).await.error(413),
        "The file is too large: it can be at most 5 MiB."
    );

    let mut vast = sample("board.gif");
    vast[6..10].fill(0xff);
    assert_eq!(
        table.attach("spain", "", "a.gif", vast).await.error(413),
        "The picture is 65535 by 65535 pixels, and can have at most 100 million."
    );
}

/// Makes a message's file count as so large that just one more like it will fit.
fn nearly_fill(server: &Server, message: &Value, Size(most): Size) {
    let grow = "UPDATE messages SET attachment = json_set(attachment, '$.size', ? - (attachment ->> 'size'))
         WHERE id = ?";
    let values = serde_json::json!([most, message["id"]]);
    server.database().run_with(grow, values);
}

#[tokio::test]
async fn the_thread_and_each_seats_letters_have_room_of_their_own() {
    let (server, table) = game().await;
    let send = |from, to| table.attach(from, to, "a.png", sample("board.png"));
    nearly_fill(
        &server,
        &send("spain", "france").await.ok(),
        LETTER_ATTACHMENTS,
    );
    send("spain", "dutch").await.ok();
    let error = send("spain", "dutch").await.error(413);
    assert!(error.ends_with("your seat’s letters can come to at most 25 MiB."));

    let post = send("spain", "").await.ok();
    nearly_fill(&server, &post, THREAD_ATTACHMENTS);
    send("france", "").await.ok();
    let error = send("sweden", "").await.error(413);
    assert!(error.ends_with("public thread can come to at most 250 MiB."));
    assert_eq!(table.mail_of("stranger").await.len(), 2);

    send("france", "spain").await.ok();
    table.write("sweden", &[], "Words still fit").await.ok();
    table
        .act(json!({"act": "hide", "message": post["id"]}))
        .await
        .ok();
    send("sweden", "").await.ok();
}

#[tokio::test]
async fn a_form_that_is_amiss_posts_nothing() {
    let (server, table) = game().await;
    let file = || file_part("a.png", sample("board.png"));
    let public = || Form::new().text("to", "");
    for (form, status, cause) in [
        (Form::new().part("file", file()), 400, "no field “to”"),
        (
            public().text("to", "france").part("file", file()),
            422,
            "seat",
        ),
        (public(), 422, "cannot be empty"),
        (
            public().part("file", file()).part("file", file()),
            422,
            "one file",
        ),
        (
            public().text("body", "See").part("flie", file()),
            422,
            "the field “file”",
        ),
        (
            public().text("body", "x".repeat(300_000)),
            413,
            "256 KiB of text",
        ),
    ] {
        let error = table.write_form("spain", form).await.error(status);
        assert!(error.contains(cause), "{error}");
    }
    let cut_short = (table
        .client("spain")
        .request(Method::POST, &table.api("/messages")))
    .header("content-type", "multipart/form-data; boundary=b")
    .body("--b\r\nContent-Disposition: form-data; name=\"to\"\r\n\r\n");
    assert!(Reply::to(cut_short).await.error(400).contains("whole"));
    assert!(table.mail_of("spain").await.is_empty());
    assert_eq!(files_kept(&server), 0);
}

#[tokio::test]
async fn a_key_stands_for_one_file() {
    let (server, table) = game().await;
    let send = |file| {
        let form = Form::new()
            .text("to", "")
            .part("file", file_part("a", sample(file)));
        let request = table
            .client("spain")
            .request(Method::POST, &table.api("/messages"));
        Reply::to(request.header("idempotency-key", "k").multipart(form))
    };
    assert_eq!(send("board.png").await.ok(), send("board.png").await.ok());
    assert!(
        send("photo.png")
            .await
            .error(422)
            .contains("different request")
    );
    assert_eq!(files_kept(&server), 1);
}
