//! The commands of an IMAP session (RFC 3501).
//!
//! Each answer is read here to its end, since the library's own `search` and `fetch` take a `NO`,
//! a `BAD` or a lost connection for an empty answer.

use std::fmt::Debug;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use async_imap::imap_proto::{
    AttributeValue, MailboxDatum, Outcome, Response, ResponseCode, Status,
};
use base64::Engine;
use base64::alphabet::IMAP_MUTF7;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use tokio::io::{AsyncRead, AsyncWrite};
use unicode_normalization::UnicodeNormalization;

/// How long the server may take over one step.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_QUOTED_CHARS: usize = 300;

pub trait ImapStream: AsyncRead + AsyncWrite + Debug + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Debug + Send + Unpin> ImapStream for T {}

pub struct ImapSession(pub async_imap::Session<Box<dyn ImapStream>>);

/// A `NO` or a `BAD`. The connection can still be used.
#[derive(Debug, thiserror::Error)]
#[error("the server answers {0}")]
pub struct ImapRefusal(String);

impl ImapSession {
    pub async fn select(&mut self, folder: &str) -> anyhow::Result<()> {
        let name = modified_utf7(folder)
            .replace('\\', r"\\")
            .replace('"', "\\\"");
        let mut read_only = false;
        self.ask(&format!("SELECT \"{name}\""), |response| {
            if let Response::Done { outcome, .. } = response {
                read_only = outcome.code == Some(ResponseCode::ReadOnly);
            }
        })
        .await?;
        ensure!(
            !read_only,
            "it is read-only, so no mail can be marked as seen"
        );
        Ok(())
    }

    /// The oldest first.
    pub async fn unseen(&mut self) -> anyhow::Result<Vec<u32>> {
        let mut uids: Vec<u32> = Vec::new();
        let search = self.ask("UID SEARCH UNSEEN", |response| {
            if let Response::MailboxData(MailboxDatum::Search(found)) = response {
                uids.extend(found);
            }
        });
        search.await.context("cannot search for unseen mail")?;
        uids.sort_unstable();
        uids.dedup();
        Ok(uids)
    }

    /// This and the next are `None` if someone has deleted the mail meanwhile.
    pub async fn size(&mut self, uid: u32) -> anyhow::Result<Option<usize>> {
        self.fetch(uid, "RFC822.SIZE", |attribute| match attribute {
            AttributeValue::Rfc822Size(size) => Some(*size as usize),
            _ => None,
        })
        .await
    }

    /// The whole mail, or its first `most` bytes. `PEEK` leaves it unseen.
    pub async fn mail(&mut self, uid: u32, most: Option<usize>) -> anyhow::Result<Option<Vec<u8>>> {
        let range = most.map(|most| format!("<0.{most}>")).unwrap_or_default();
        self.fetch(
            uid,
            &format!("BODY.PEEK[]{range}"),
            |attribute| match attribute {
                AttributeValue::BodySection { data, .. } => data.as_deref().map(<[u8]>::to_vec),
                _ => None,
            },
        )
        .await
    }

    pub async fn mark_seen(&mut self, uid: u32) -> anyhow::Result<()> {
        let command = format!("UID STORE {uid} +FLAGS.SILENT (\\Seen)");
        (self.ask(&command, |_| ()).await)
            .with_context(|| format!("cannot mark mail {uid} as seen"))
    }

    /// A server may hang up without its last word.
    pub async fn close(mut self) -> anyhow::Result<()> {
        match self.ask("LOGOUT", |_| ()).await {
            Err(error) if error.is::<ImapRefusal>() => Err(error.context("cannot sign out")),
            _ => Ok(()),
        }
    }

    async fn fetch<T: Send>(
        &mut self,
        uid: u32,
        item: &str,
        read: fn(&AttributeValue) -> Option<T>,
    ) -> anyhow::Result<Option<T>> {
        let (command, mut found) = (format!("UID FETCH {uid} {item}"), None);
        let fetch = self.ask(&command, |response| {
            if let Response::Fetch(_, attributes) = response
                && attributes.contains(&AttributeValue::Uid(uid))
                && let Some(value) = attributes.iter().find_map(read)
            {
                found = Some(value);
            }
        });
        fetch
            .await
            .with_context(|| format!("cannot fetch mail {uid}"))?;
        Ok(found)
    }

    /// Shows each line of the answer to `each`, and succeeds only if the last is `OK`.
    async fn ask(
        &mut self,
        command: &str,
        mut each: impl FnMut(&Response) + Send,
    ) -> anyhow::Result<()> {
        with_timeout(async {
            let asked = self.0.run_command(command).await?;
            loop {
                // The parser's own message would quote the mail, and so a token, into the log.
                let line = self.0.read_response().await.ok().flatten();
                let line = line.ok_or_else(|| {
                    anyhow!("the connection broke off, or its answer is unreadable")
                })?;
                each(line.parsed());
                match line.parsed() {
                    Response::Done {
                        tag,
                        status: Status::Ok,
                        ..
                    } if *tag == asked => return Ok(()),
                    Response::Done {
                        tag,
                        status,
                        outcome,
                    } if *tag == asked => {
                        bail!(ImapRefusal(words(status, outcome)))
                    }
                    Response::Data {
                        status: Status::Ok, ..
                    } => {}
                    // 7.1.2: without a tag, it is a warning.
                    Response::Data {
                        status: status @ Status::No,
                        outcome,
                    } => {
                        tracing::warn!("the IMAP server warns: {}", words(status, outcome));
                    }
                    Response::Data {
                        status: Status::Bye,
                        ..
                    } if command == "LOGOUT" => {}
                    Response::Data { status, outcome } => {
                        bail!("the server breaks off with {}", words(status, outcome))
                    }
                    _ => {}
                }
            }
        })
        .await
    }
}

/// Such as "NO Mailbox is locked".
pub fn words(status: &Status, outcome: &Outcome) -> String {
    let text = outcome.information.as_deref().unwrap_or_default();
    let status = format!("{status:?}").to_uppercase();
    format!("{status} {text:.MOST_QUOTED_CHARS$}").replace(char::is_control, " ")
}

pub async fn with_timeout<T>(step: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let answer = tokio::time::timeout(PATIENCE, step).await;
    answer.context("the server does not answer")?
}

/// 5.1.3: whatever is not printable ASCII is UTF-16 in Base64, between `&` and `-`.
fn modified_utf7(name: &str) -> String {
    const BASE64: GeneralPurpose = GeneralPurpose::new(&IMAP_MUTF7, NO_PAD);
    let is_plain = |c: &char| (' '..='~').contains(c);
    let chars = Vec::from_iter(name.nfc());
    let runs = chars.chunk_by(|a, b| is_plain(a) == is_plain(b));
    runs.map(|run| {
        let text = String::from_iter(run);
        if run.iter().all(is_plain) {
            return text.replace('&', "&-");
        }
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        format!("&{}-", BASE64.encode(bytes))
    })
    .collect()
}
