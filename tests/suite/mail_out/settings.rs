//! The operator's settings, through the binary.

use chancery::channels::mail_in::{MailOutcome, receive};
use chancery::channels::mail_out::{MailSender, ReplyAddress};
use serde_json::json;
use tempfile::TempDir;

use super::to;
use crate::harness::{Mailer, Server, SmtpServer, Tls, command};

#[test]
fn a_setting_that_is_blank_or_still_in_its_quotes_stops_the_start() {
    let data = TempDir::new().unwrap();
    // An address that cannot be used, so that nothing is served if a setting is let through.
    let serve = || {
        let mut command = command();
        command
            .args(["--listen", "nowhere", "--data"])
            .arg(data.path());
        command
    };
    for (name, value, cause) in [
        ("CHANCERY_HOST_KEY", "", "is set but blank"),
        ("CHANCERY_HOST_KEY", " \u{a0}\r", "is set but blank"),
        ("CHANCERY_HOST_KEY", "'hunter2'", "has quotes"),
        ("CHANCERY_SMTP_URL", "", "is set but blank"),
        ("CHANCERY_IMAP_URL", "", "is set but blank"),
        ("CHANCERY_MAIL_FROM", "", "is set but blank"),
    ] {
        let ran = serve().env(name, value).output().unwrap();
        let error = String::from_utf8(ran.stderr).unwrap();
        assert!(
            error.contains(&format!("{name} {cause}")) && !error.contains("hunter2"),
            "{error}"
        );
        assert_eq!(ran.status.code(), Some(1));
    }
    // An empty list trusts nobody.
    for name in ["CHANCERY_FORUM_HOSTS", "CHANCERY_TRUSTED_PROXIES"] {
        let error = serve().env(name, "").output().unwrap().stderr;
        assert!(String::from_utf8(error).unwrap().contains("cannot listen"));
    }
    let ran = command()
        .args(["serve", "--listen", "nowhere", "--host-key", ""])
        .output();
    assert!(
        String::from_utf8(ran.unwrap().stderr)
            .unwrap()
            .contains("is set but blank")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn the_greeting_is_a_full_host_name_or_else_an_address() {
    let smtp = SmtpServer::start(Tls::None).await;
    let settings = [
        ("CHANCERY_MAIL_FROM", "games@post.example", "post.example"),
        (
            "CHANCERY_PUBLIC_URL",
            "https://Spiele.example:8443",
            "spiele.example",
        ),
        (
            "CHANCERY_SMTP_HELO",
            "out.post.example.",
            "out.post.example",
        ),
    ];
    let mut test = command();
    test.args(["mail-test", "op@players.example", "--smtp-url", &smtp.url()]);
    assert!(test.output().unwrap().status.success());
    assert_eq!(smtp.behaviour().heard[0].0, "EHLO [127.0.0.1]");
    for (name, value, greeting) in settings {
        smtp.behaviour().heard.clear();
        assert!(test.env(name, value).output().unwrap().status.success());
        assert_eq!(smtp.behaviour().heard[0].0, format!("EHLO {greeting}"));
    }
    let refused = test.env("CHANCERY_SMTP_HELO", "box").output().unwrap();
    assert!(
        String::from_utf8(refused.stderr)
            .unwrap()
            .contains("CHANCERY_SMTP_HELO")
    );
}

#[tokio::test]
async fn without_a_plus_address_a_reply_is_known_by_its_token_and_never_by_its_sender() {
    let server = Server::start().await;
    let mut post = Mailer::of(&server).await;
    let table = post.table(&server, json!({})).await;
    let sender = MailSender::parse("games@chancery.example").unwrap();
    post.worker.sender = sender.with_replies_to(None, ReplyAddress::Plain).unwrap();
    let mail = post.deliver().await;
    let reply = async |seat: &str, header: String, below: String| {
        let raw = format!(
            "From: {seat}@players.example\nTo: games@chancery.example\n{header}\n\nready\n\n{below}"
        );
        receive(&server.service, raw.as_bytes(), None)
            .await
            .unwrap()
    };
    let (spain, france) = (to(&mail, "spain"), to(&mail, "france"));
    assert_eq!(
        spain.header("Reply-To"),
        "Chancery <games@chancery.example>"
    );
    let subject = format!("Subject: Re: {}", spain.header("Subject"));
    assert_eq!(
        reply("spain", subject.clone(), String::new()).await,
        MailOutcome::Unaddressed
    );
    assert_eq!(table.awaiting().await.len(), 6);

    reply(
        "spain",
        format!("In-Reply-To: {}", spain.header("Message-ID")),
        String::new(),
    )
    .await;
    let quoted = String::from_iter(france.text().lines().map(|line| format!("> {line}\n")));
    reply("france", subject, quoted).await;
    let awaited = table.awaiting().await;
    assert!(
        !awaited
            .iter()
            .any(|seat| seat == "spain" || seat == "france"),
        "{awaited:?}"
    );
}
