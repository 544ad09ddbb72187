use chancery::channels::mail_out::{Smtp, Transport};
use jiff::SignedDuration;
use serde_json::json;
use tempfile::TempDir;

use super::{readers, scene};
use crate::harness::{Mailer, Server, SmtpServer, Table, Tls, chancery};

#[tokio::test]
async fn trial_33_odd_names_and_titles_make_well_formed_headers() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let bots = ["austria", "bavaria", "france", "sweden", "dutch"];
    let title = "War,\r\nBcc: x@players.example \"🎲\"";
    let mut table = Table::hosted(&server, json!({"title": title, "bots": bots})).await;
    let body = json!({"name": "Ö, \"the\"\n<envoy> 🎲", "email": "A.B+game@Example.ORG"});
    table.join(&table.invitations["spain"].clone(), body).await;
    let token = post.deliver().await[0].token();
    server
        .service
        .mailboxes()
        .confirm_address(&token)
        .await
        .unwrap();
    let mail = post.deliver().await.remove(0);
    let parsed = mail.parsed();
    assert_eq!(
        (mail.to.as_str(), parsed.bcc()),
        ("A.B+game@example.org", None)
    );
    assert_eq!(
        parsed.subject(),
        Some("[Westphalia] War, Bcc: x@players.example \"🎲\"")
    );
    let names = Vec::from_iter(parsed.to().unwrap().iter().map(|to| to.name()));
    assert_eq!(names, [Some("Ö, \"the\" <envoy> 🎲")]);
}

#[tokio::test]
async fn trial_34_an_outage_delays_mail_and_a_refusal_is_given_up() {
    let (server, post, table) = scene(json!({})).await;
    post.smtp.behaviour().down = true;
    table.act(json!({"act": "remind"})).await.ok();
    for _ in 0..6 {
        assert!(post.deliver().await.is_empty());
        server.wait(SignedDuration::from_mins(10)).await;
    }
    table.give_default("dutch").await;
    post.smtp.behaviour().down = false;
    post.smtp.behaviour().refuses = vec![("spain@players.example".into(), 550)];
    assert_eq!(
        readers(&post.deliver().await),
        ["austria", "bavaria", "france", "sweden"]
    );

    post.smtp.behaviour().heard.clear();
    server.wait(SignedDuration::from_hours(24)).await;
    assert!(post.deliver().await.is_empty() && post.smtp.behaviour().heard.is_empty());
    let desk = table.desk().await.to_string();
    assert_eq!(
        desk.matches("refuses mail to this player (SMTP 550)")
            .count(),
        1
    );
    assert!(!desk.contains("players.example"));
}

#[tokio::test]
async fn a_retry_is_the_same_mail_and_a_letters_failure_stays_off_the_desk() {
    let (server, post, table) = scene(json!({})).await;
    post.smtp.behaviour().fumbles = true;
    table.write("spain", &["france"], "Well?").await.expect(200);
    let first = post.deliver().await.remove(0);
    assert!(!table.desk().await.to_string().contains("SMTP"));
    server.wait(SignedDuration::from_mins(1)).await;
    assert_eq!(
        post.deliver().await[0].header("Message-ID"),
        first.header("Message-ID")
    );
}

#[tokio::test]
async fn a_password_goes_over_tls_to_a_trusted_server_or_not_at_all() {
    let check = async |server: &SmtpServer, url: &str, trusted: &SmtpServer| {
        server.behaviour().account = Some(("post@home", "p/ss:w%rd"));
        let url = url.replace(
            "HOST",
            &format!("post%40home:p%2Fss%3Aw%25rd@127.0.0.1:{}", server.port),
        );
        let smtp = Smtp::new(url.parse().unwrap(), Some(trusted.certificate.as_bytes()));
        let works = Transport::Smtp(smtp.unwrap()).check().await.is_ok();
        let heard = std::mem::take(&mut server.behaviour().heard);
        let auth = heard
            .iter()
            .find(|(command, _)| command.starts_with("AUTH"));
        (works, auth.map(|(_, secure)| *secure))
    };
    let plain = SmtpServer::start(Tls::None).await;
    let upgrading = SmtpServer::start(Tls::OnRequest).await;
    let implicit = SmtpServer::start(Tls::Implicit).await;
    let required = "smtp://HOST?tls=required";
    assert_eq!(
        check(&upgrading, required, &upgrading).await,
        (true, Some(true))
    );
    assert_eq!(
        check(&implicit, "smtps://HOST", &implicit).await,
        (true, Some(true))
    );
    assert_eq!(check(&upgrading, required, &implicit).await, (false, None));
    assert_eq!(check(&plain, required, &plain).await, (false, None));
}

#[tokio::test(flavor = "multi_thread")]
async fn mail_test_uses_the_server_or_else_the_folder() {
    let (smtp, data) = (SmtpServer::start(Tls::None).await, TempDir::new().unwrap());
    let ran = chancery(&[
        &"mail-test",
        &"op@players.example",
        &"--smtp-url",
        &smtp.url(),
    ]);
    assert_eq!((ran.code, readers(&smtp.take())), (0, vec!["op"]));
    chancery(&[&"mail-test", &"op@players.example", &"--data", &data.path()]);
    let mut files = std::fs::read_dir(data.path().join("outbox")).unwrap();
    assert_eq!(
        files.next().unwrap().unwrap().path().extension().unwrap(),
        "eml"
    );
}

#[test]
fn a_malformed_setting_is_named_and_its_password_is_not() {
    let data = TempDir::new().unwrap();
    for (flag, value, name) in [
        (
            "--smtp-url",
            "smtp://user:hunter2@127.0.0.1:port",
            "CHANCERY_SMTP_URL",
        ),
        ("--mail-from", "nobody", "CHANCERY_MAIL_FROM"),
        (
            "--mail-reply-to",
            "a+b@players.example",
            "CHANCERY_MAIL_REPLY_TO",
        ),
    ] {
        let ran = chancery(&[
            &"--listen",
            &"127.0.0.1:0",
            &"--data",
            &data.path(),
            &flag,
            &value,
        ]);
        assert!(
            ran.code == 1 && ran.err.contains(name) && !ran.err.contains("hunter2"),
            "{}",
            ran.err
        );
    }
}
