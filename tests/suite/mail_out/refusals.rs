//! Whose doing a mail server's refusal is. The replies are those of Gmail, Postfix, Exim and Exchange.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use jiff::SignedDuration;
use serde_json::json;
use tempfile::TempDir;

use super::scene;
use crate::harness::{Process, SmtpServer, Table, Tls, command};

#[tokio::test]
async fn a_refusal_that_is_about_us_is_tried_again_and_blamed_on_no_player() {
    let (server, post, table) = scene(json!({})).await;
    for rejection in [
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded."),
        (
            "DATA",
            "550-5.4.5 Daily user sending limit exceeded.\r\n550 5.4.5 See the help",
        ),
        (
            "RCPT",
            "554 5.7.1 <spain@players.example>: Relay access denied",
        ),
        (
            "RCPT",
            "550 5.1.0 <games@chancery.example>: Sender address rejected",
        ),
        (
            "RCPT",
            "553 5.1.8 Sender address rejected: Domain not found",
        ),
        (
            "RCPT",
            "504 5.5.2 Helo command rejected: need fully-qualified hostname",
        ),
        ("RCPT", "550 relay not permitted"),
        (
            ".",
            "550 5.7.26 This mail has been blocked because the sender is unauthenticated.",
        ),
        (
            ".",
            "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        ),
        (".", "554 Message rejected"),
    ] {
        post.smtp.behaviour().rejects = Some(rejection);
        table
            .act(json!({"act": "ruling", "text": "Carry on."}))
            .await
            .ok();
        assert!(post.deliver().await.is_empty());
        let failure = table.desk().await["seats"][0]["mail_failure"].to_string();
        assert!(
            failure.contains("from us") || failure.contains("not at fault"),
            "{failure}"
        );
        post.smtp.behaviour().rejects = None;
        server.wait(SignedDuration::from_mins(1)).await;
        assert_eq!(post.deliver().await.len(), 6, "{rejection:?}");
    }
}

#[tokio::test]
async fn a_refusal_of_the_address_is_not_tried_again() {
    let (server, post, table) = scene(json!({})).await;
    for reply in [
        "550 5.1.1 The email account that you tried to reach does not exist.",
        "552 5.2.2 The recipient's inbox is out of storage space.",
        "556 5.1.10 Recipient address has null MX",
        "550 <relay@players.example> Unrouteable address",
    ] {
        post.smtp.behaviour().rejects = Some(("RCPT", reply));
        table
            .act(json!({"act": "ruling", "text": "Carry on."}))
            .await
            .ok();
        post.deliver().await;
        post.smtp.behaviour().rejects = None;
        server.wait(SignedDuration::from_hours(1)).await;
        assert!(post.deliver().await.is_empty(), "{reply}");
        let failure = table.desk().await["seats"][0]["mail_failure"].to_string();
        assert!(failure.contains("refuses mail to this player"), "{failure}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_log_has_the_servers_words_without_the_address() {
    let (smtp, data) = (SmtpServer::start(Tls::None).await, TempDir::new().unwrap());
    smtp.behaviour().rejects = Some((
        "RCPT",
        "554 5.7.1 <Host@players.example>: Relay access denied",
    ));
    let mut command = command();
    command
        .env("CHANCERY_SMTP_URL", smtp.url())
        .stderr(Stdio::piped());
    let mut server = Process::serve_by(&mut command, data.path());
    let mut table = Table::hosted(&server.client, json!({})).await;
    let body = json!({"name": "Envoy", "email": "host@players.example"});
    table.join(&table.invitations["spain"].clone(), body).await;
    let log = BufReader::new(server.child.stderr.take().unwrap());
    let line = log
        .lines()
        .map(Result::unwrap)
        .find(|line| line.contains("554"));
    assert!(line.unwrap().contains("554 5.7.1 <…> Relay access denied"));
}
