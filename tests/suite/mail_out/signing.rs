//! DKIM, checked as a receiver does it (RFC 6376, 6.1). The key was made for these tests alone.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chancery::channels::mail_out::Dkim;
use rustls::SignatureScheme::RSA_PKCS1_SHA256;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::harness::{Mailer, Server, SmtpServer, Tls, chancery};

const KEY: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/suite/mail_out/dkim-test-key.pem"
);
/// What comes before the key itself in a SubjectPublicKeyInfo of 2048 bits.
const KEY_HEADER_BYTES: usize = 24;

fn tags(list: &str) -> BTreeMap<String, String> {
    let list = String::from_iter(list.split_whitespace());
    let pairs = list.split(';').filter_map(|tag| tag.split_once('='));
    pairs
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

fn relaxed_header(header: &str) -> String {
    let (name, value) = header.split_once(':').unwrap();
    format!(
        "{}:{}",
        name.to_lowercase(),
        Vec::from_iter(value.split_ascii_whitespace()).join(" ")
    )
}

fn verifies(raw: &str, record: &str) -> bool {
    let (head, body) = raw.split_once("\r\n\r\n").unwrap();
    let mut headers = Vec::from_iter(head.replace("\r\n ", " ").lines().map(relaxed_header));
    let own = headers.remove(0);
    let tag = tags(own.strip_prefix("dkim-signature:").unwrap());
    assert_eq!(
        [&tag["a"], &tag["c"], &tag["d"]],
        ["rsa-sha256", "relaxed/relaxed", "chancery.example"]
    );

    let mut body = body.replace('\t', " ");
    while body.contains("  ") {
        body = body.replace("  ", " ");
    }
    let body = body.replace(" \r\n", "\r\n").trim_end().to_owned() + "\r\n";
    let mut signed = String::new();
    for name in tag["h"].split(':') {
        if let Some(at) = headers
            .iter()
            .rposition(|it| it.starts_with(&format!("{name}:")))
        {
            signed += &(headers.remove(at) + "\r\n");
        }
    }
    signed += &own[..own.find(" b=").unwrap() + 3];
    let key = STANDARD.decode(&tags(record)["p"]).unwrap();
    let signature = STANDARD.decode(&tag["b"]).unwrap();
    let known = chancery::tls::provider()
        .signature_verification_algorithms
        .mapping;
    let (_, rsa) = known
        .iter()
        .find(|(scheme, _)| *scheme == RSA_PKCS1_SHA256)
        .unwrap();
    let verdict = rsa[0].verify_signature(&key[KEY_HEADER_BYTES..], signed.as_bytes(), &signature);
    verdict.is_ok() && STANDARD.encode(Sha256::digest(body)) == tag["bh"]
}

#[tokio::test]
async fn a_signature_covers_the_body_the_reply_address_and_the_link_to_unsubscribe() {
    let server = Server::start().await;
    let mut post = Mailer::of(&server).await;
    let dkim = Dkim::new(&std::fs::read(KEY).unwrap(), "chancery.example", "post").unwrap();
    let (_, record) = dkim.record();
    post.worker.sender = post.worker.sender.clone().signing_with(Some(dkim));
    let title = "Der  Westfälische Friede zu Münster und Osnabrück, noch einmal von vorn 🎲";
    post.table(&server, json!({"title": title})).await;
    let raw = post.deliver().await.remove(0).raw;
    assert!(verifies(&raw, &record));
    for (ours, forged) in [
        ("your turn", "their turn"),
        ("<games+", "<other+"),
        ("List-Unsubscribe: <http", "List-Unsubscribe: <https"),
        ("\r\nDate:", "\r\nCc: other@players.example\r\nDate:"),
    ] {
        assert!(
            !verifies(&raw.replacen(ours, forged, 1), &record),
            "{forged}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn mail_test_signs_and_prints_the_record_for_dns() {
    let smtp = SmtpServer::start(Tls::None).await;
    let test = |key: &str, selector: &str| {
        let (url, from) = (
            format!("--smtp-url={}", smtp.url()),
            "--mail-from=games@chancery.example",
        );
        chancery(&[
            &"mail-test",
            &"op@players.example",
            &url,
            &from,
            &"--dkim-key",
            &key,
            &"--dkim-selector",
            &selector,
        ])
    };
    let ran = test(KEY, "2027");
    assert!(
        ran.out.contains("at 2027._domainkey.chancery.example"),
        "{}",
        ran.err
    );
    assert!(verifies(
        &smtp.take()[0].raw,
        ran.out.lines().last().unwrap()
    ));
    assert!(test(KEY, "a; d=b").err.contains("CHANCERY_DKIM_SELECTOR"));
    assert!(
        test(&KEY.replace("dkim-test-key.pem", "mod.rs"), "post")
            .err
            .contains("RSA private key")
    );
    assert!(smtp.take().is_empty());
}
