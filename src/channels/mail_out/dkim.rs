//! DKIM signatures (RFC 6376): `rsa-sha256`, with relaxed headers and body.
//!
//! lettre's signer reads only PKCS #1 keys, and its RSA is not constant-time. This one signs with
//! the library that TLS uses.

use std::sync::Arc;

use anyhow::Context;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustls::SignatureScheme::RSA_PKCS1_SHA256;
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use rustls::sign::Signer;
use sha2::{Digest, Sha256};

use crate::service::Time;

/// Those that a mail lacks are named too, so that none can be added. RFC 8058 needs the last two.
const SIGNED: [&str; 13] = [
    "from",
    "to",
    "cc",
    "reply-to",
    "subject",
    "date",
    "message-id",
    "in-reply-to",
    "references",
    "mime-version",
    "content-type",
    "list-unsubscribe",
    "list-unsubscribe-post",
];
const FOLD: &str = "\r\n ";
const LINE_CHARS: usize = 72;
const NOT_A_KEY: &str =
    "it must be an RSA private key in PEM, of 2048 to 4096 bits and with no passphrase";

#[derive(Clone)]
pub struct Dkim {
    signer: Arc<dyn Signer>,
    /// In Base64, as DNS holds it.
    public_key: String,
    domain: String,
    selector: String,
}

impl Dkim {
    pub fn new(pem: &[u8], domain: &str, selector: &str) -> Result<Self, &'static str> {
        let key = PrivateKeyDer::from_pem_slice(pem).map_err(|_| NOT_A_KEY)?;
        let key = crate::tls::provider().key_provider.load_private_key(key);
        let key = key.map_err(|_| NOT_A_KEY)?;
        let signer = key.choose_scheme(&[RSA_PKCS1_SHA256]).ok_or(NOT_A_KEY)?;
        Ok(Self {
            signer: signer.into(),
            public_key: STANDARD.encode(key.public_key().ok_or(NOT_A_KEY)?),
            domain: domain.to_owned(),
            selector: selector.to_owned(),
        })
    }

    /// The name and the text of the TXT record that receivers look up.
    pub fn record(&self) -> (String, String) {
        let name = format!("{}._domainkey.{}", self.selector, self.domain);
        (name, format!("v=DKIM1; k=rsa; p={}", self.public_key))
    }

    /// The mail, whose lines end in CRLF, with its signature on top.
    pub(super) fn sign(&self, mail: &str, now: Time) -> anyhow::Result<String> {
        let (head, body) = mail.split_once("\r\n\r\n").context("it has no body")?;
        let unfolded = head.replace(FOLD, " ").replace("\r\n\t", " ");
        let headers = Vec::from_iter(unfolded.split("\r\n").filter_map(|it| it.split_once(':')));
        let mut signed = String::new();
        for wanted in SIGNED {
            let mut headers = headers.iter();
            if let Some((_, value)) = headers.rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)) {
                signed += &format!("{wanted}:{}\r\n", squeeze(value).trim_start_matches(' '));
            }
        }
        let tags = [
            "v=1; a=rsa-sha256; c=relaxed/relaxed;".to_owned(),
            format!("d={}; s={};", self.domain, self.selector),
            format!("t={};", now.timestamp().as_second()),
            format!("h={};", SIGNED.join(":")),
            format!("bh={};", STANDARD.encode(Sha256::digest(relaxed(body)))),
            "b=".to_owned(),
        ];
        signed += &format!("dkim-signature:{}", tags.join(" "));
        let signature = STANDARD.encode(self.signer.sign(signed.as_bytes())?);
        let lines = signature.as_bytes().chunks(LINE_CHARS);
        let signature = Vec::from_iter(lines.map(String::from_utf8_lossy)).join(FOLD);
        let tags = tags.join(FOLD);
        Ok(format!("DKIM-Signature: {tags}{signature}\r\n{mail}"))
    }
}

/// 3.4.4. No mail of ours has an empty body.
fn relaxed(body: &str) -> String {
    let lines = Vec::from_iter(body.split("\r\n").map(squeeze)).join("\r\n");
    format!("{}\r\n", lines.trim_end_matches("\r\n"))
}

/// Each run of spaces and tabs becomes one space, or none at the end of the line.
fn squeeze(line: &str) -> String {
    let mut words = line.split([' ', '\t']);
    let first = words.next();
    Vec::from_iter(first.into_iter().chain(words.filter(|it| !it.is_empty()))).join(" ")
}
