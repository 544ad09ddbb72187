//! Collecting replies from a mailbox.

use chancery::channels::mail_in::{ImapMailbox, MAX_MAIL_BYTES, MailOutcome};

use super::imap_server::ImapServer;
use super::{Game, only_to, reply, says};
use crate::harness::chancery;

fn mailbox(url: &str) -> ImapMailbox {
    ImapMailbox::new(url.parse().unwrap())
}

async fn fault(mailbox: ImapMailbox) -> String {
    format!("{:#}", mailbox.check().await.unwrap_err())
}

#[tokio::test]
async fn unseen_mail_is_dealt_with_and_a_large_one_is_answered_unread() {
    let (game, imap) = (Game::start().await, ImapServer::start(false).await);
    imap.deliver(reply(game.notice("france"), "ready") + &"x".repeat(MAX_MAIL_BYTES));
    imap.deliver("Subject: Bargains\r\n\r\nready".into());
    imap.deliver(reply(game.notice("spain"), "ready"));
    let outcomes = mailbox(&imap.url()).collect(&game.server.service).await;
    let expected = [
        MailOutcome::TooLarge,
        MailOutcome::Unaddressed,
        MailOutcome::Answered,
    ];
    assert_eq!(outcomes.unwrap(), expected);
    assert!(!game.awaits("spain").await);
    assert!(game.awaits("france").await);
    says(
        only_to("france", &game.post.deliver().await),
        "Your mail is over 48 MiB",
    );
    assert_eq!(imap.unseen(), 0);
    assert!(
        !imap
            .state()
            .heard
            .iter()
            .any(|(it, _)| it.trim_end().ends_with("FETCH 1 BODY.PEEK[]"))
    );
}

#[tokio::test]
async fn an_outage_at_any_step_loses_and_repeats_nothing() {
    let (game, imap) = (Game::start().await, ImapServer::start(false).await);
    let (mailbox, service) = (mailbox(&imap.url()), &game.server.service);
    imap.deliver(reply(game.notice("spain"), "post: Peace!"));
    for step in ["LOGIN", "SELECT", "SEARCH", "SIZE", "BODY", "STORE"] {
        imap.state().fails_at = Some(step);
        assert!(mailbox.collect(service).await.is_err(), "{step}");
        assert_eq!(imap.unseen(), 1);
    }
    imap.state().fails_at = None;
    assert_eq!(
        mailbox.collect(service).await.unwrap(),
        [MailOutcome::Repeated]
    );
    assert_eq!(game.table.mail_of("stranger").await, ["Peace!"]);
    only_to("spain", &game.post.deliver().await);
}

#[tokio::test]
async fn the_password_goes_only_to_a_server_that_is_trusted() {
    for at_once in [true, false] {
        let imap = ImapServer::start(at_once).await;
        let url = match at_once {
            true => imap.url().replace("imap:", "imaps:"),
            false => imap.url() + "?tls=required",
        };
        assert!(fault(mailbox(&url)).await.contains("TLS failed"));
        mailbox(&url)
            .trusting(imap.trust.clone())
            .check()
            .await
            .unwrap();
        let mut logins = imap.state().heard.clone();
        logins.retain(|(command, _)| command.starts_with("LOGIN"));
        assert!(matches!(logins[..], [(_, true)]));
    }
}

#[tokio::test]
async fn a_wrong_setting_is_named() {
    let imap = ImapServer::start(false).await;
    let password = fault(mailbox(&imap.url().replace("hush", "wrong"))).await;
    assert!(password.starts_with("cannot sign in to 127.0.0.1 as games"));
    let folder = fault(mailbox(&(imap.url() + "/Games"))).await;
    assert!(folder.starts_with("cannot open the folder Games"));

    let ran = chancery(&[&"serve", &"--imap-url", &"pop3://games:hush@127.0.0.1"]);
    assert_eq!(ran.code, 1);
    assert!(ran.err.contains("CHANCERY_IMAP_URL") && !ran.err.contains("hush"));
}

#[tokio::test]
async fn a_no_or_a_bad_is_an_error_in_the_servers_words_and_not_an_empty_mailbox() {
    let (game, imap) = (Game::start().await, ImapServer::start(false).await);
    let (mailbox, service) = (mailbox(&imap.url()), &game.server.service);
    imap.deliver(reply(game.notice("spain"), "post: Peace!"));
    for step in [
        "LOGIN", "SELECT", "SEARCH", "SIZE", "BODY", "STORE", "LOGOUT",
    ] {
        for (status, answer) in [
            ("NO", "NO [UNAVAILABLE] Try later"),
            ("BAD", "BAD Try later"),
        ] {
            assert_eq!(
                imap.unseen(),
                usize::from((step, status) != ("LOGOUT", "BAD"))
            );
            imap.state().refuses = Some((step, answer));
            let error = format!("{:#}", mailbox.collect(service).await.unwrap_err());
            assert!(
                error.contains(&format!("answers {status}")) && error.contains("Try later"),
                "{error}"
            );
        }
    }
    assert_eq!(game.table.mail_of("stranger").await, ["Peace!"]);
    imap.state().refuses = Some(("SEARCH", "NO Try later"));
    assert!(mailbox.check().await.is_err());
    imap.state().refuses = Some(("SELECT", "OK [READ-ONLY] done"));
    assert!(fault(mailbox).await.contains("read-only"));
}

#[tokio::test]
async fn a_mail_that_cannot_be_fetched_holds_up_no_other() {
    let (game, imap) = (Game::start().await, ImapServer::start(false).await);
    imap.deliver(reply(game.notice("france"), "ready"));
    imap.deliver(reply(game.notice("spain"), "ready"));
    imap.state().refuses = Some(("FETCH 1 ", "NO The message is corrupt"));
    let error = mailbox(&imap.url()).collect(&game.server.service).await;
    assert_eq!(error.unwrap_err().to_string(), "cannot fetch mail 1");
    assert!(game.awaits("france").await && !game.awaits("spain").await);
}

#[tokio::test]
async fn a_folder_is_named_in_modified_utf_7() {
    let imap = ImapServer::start(false).await;
    for (typed, sent) in [
        ("Entwürfe", "Entw&APw-rfe"),
        ("Entwu\u{308}rfe", "Entw&APw-rfe"),
        ("War%20&%20peace", "War &- peace"),
        ("~peter/mail/台北/日本語", "~peter/mail/&U,BTFw-/&ZeVnLIqe-"),
        ("🎲%22", "&2Dzfsg-\\\""),
    ] {
        fault(mailbox(&format!("{}/{typed}", imap.url()))).await;
        let (command, _) = imap.state().heard.pop().unwrap();
        assert_eq!(command, format!("SELECT \"{sent}\""));
    }
}
