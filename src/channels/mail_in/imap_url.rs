//! Where the IMAP mailbox is: `imaps://USER:PASSWORD@HOST[:PORT][/FOLDER]`.

use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::channels::is_this_machine;

/// It holds a password, so it has no `Debug`, and no error quotes it.
#[derive(Clone)]
pub struct ImapUrl {
    pub(super) security: ImapSecurity,
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) user: String,
    pub(super) password: String,
    pub(super) folder: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ImapSecurity {
    Tls,
    StartTls,
    /// Only within this machine.
    Plain,
}

impl FromStr for ImapUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let url = Url::parse(text.trim()).context(
            "it must look like imaps://USER:PASSWORD@HOST, with %2F for a / in the password, %23 for # and %3F for ?",
        )?;
        let host = url.host_str().context("it names no host")?;
        let host = host.trim_matches(['[', ']']).to_lowercase();
        let is_local = is_this_machine(&host);
        let (security, port) = match (url.scheme(), url.query()) {
            ("imaps", None) => (ImapSecurity::Tls, 993),
            ("imap", None) if is_local => (ImapSecurity::Plain, 143),
            ("imap", None | Some("tls=required")) => (ImapSecurity::StartTls, 143),
            ("imap" | "imaps", _) => bail!("its only option is ?tls=required, after imap://"),
            _ => bail!("it must begin with imaps:// or imap://"),
        };
        ensure!(!url.username().is_empty(), "it names no user");
        let folder = Some(url.path().trim_matches('/')).filter(|path| !path.is_empty());
        Ok(Self {
            security,
            host,
            port: url.port().unwrap_or(port),
            user: decode(url.username())?,
            password: decode(url.password().context("it has no password")?)?,
            folder: decode(folder.unwrap_or("INBOX"))?,
        })
    }
}

fn decode(part: &str) -> anyhow::Result<String> {
    let decoded = percent_decode_str(part).decode_utf8();
    Ok(decoded
        .context("a % in it must be written %25")?
        .into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_travels_in_the_clear_only_within_this_machine() {
        for (text, security, port) in [
            ("imaps://u:p@mail.example.org", ImapSecurity::Tls, 993),
            ("imap://u:p@mail.example.org", ImapSecurity::StartTls, 143),
            (
                "imap://u:p@127.0.0.1.example.org",
                ImapSecurity::StartTls,
                143,
            ),
            (
                "imap://u:p@localhost?tls=required",
                ImapSecurity::StartTls,
                143,
            ),
            ("imap://u:p@[::1]:1143", ImapSecurity::Plain, 1143),
        ] {
            let url: ImapUrl = text.parse().unwrap();
            assert_eq!((url.security, url.port), (security, port), "{text}");
        }
    }

    #[test]
    fn escapes_are_undone() {
        let url: ImapUrl = "imaps://a@b.org:p%2F%23@host/My%20games".parse().unwrap();
        assert_eq!(
            [url.user, url.password, url.folder],
            ["a@b.org", "p/#", "My games"]
        );
    }

    #[test]
    fn a_refusal_does_not_show_the_password() {
        for text in [
            "pop3://u:hush@host",
            "imaps://u:hush/@host",
            "imap://u:hush@host?tls=no",
        ] {
            let error = text.parse::<ImapUrl>().err().unwrap();
            assert!(!format!("{error:#}").contains("hush"));
        }
    }
}
