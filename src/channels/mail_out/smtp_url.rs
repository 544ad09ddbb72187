//! The SMTP server's URL: its host, credentials and TLS mode.

use std::fmt;
use std::str::FromStr;

use lettre::transport::smtp::authentication::Credentials;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::channels::is_this_machine;

/// `smtp://` or `smtps://`, then `[USER:PASSWORD@]HOST[:PORT][?tls=required|none]`.
///
/// It is shown without its user and password, and so is every complaint about it.
#[derive(Clone)]
pub struct SmtpUrl {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) security: SmtpSecurity,
    pub(super) credentials: Option<Credentials>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SmtpSecurity {
    /// TLS from the first byte.
    Implicit,
    StartTls,
    /// Only on this machine, where nobody can listen in.
    StartTlsIfOffered,
    None,
}

impl FromStr for SmtpUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text.trim()).map_err(|_| FORM)?;
        let host = url.host_str().filter(|host| !host.is_empty()).ok_or(FORM)?;
        if !matches!(url.path(), "" | "/") || url.fragment().is_some() {
            return Err(FORM);
        }
        let host = host.trim_matches(['[', ']']).to_ascii_lowercase();
        let credentials = credentials(&url)?;
        let signs_in = credentials.is_some();
        let local = is_this_machine(&host);
        let security = match (url.scheme(), url.query()) {
            ("smtps", None | Some("tls=required")) => SmtpSecurity::Implicit,
            ("smtp", None) if local && signs_in => SmtpSecurity::StartTlsIfOffered,
            ("smtp", None) if local => SmtpSecurity::None,
            ("smtp", None | Some("tls=required")) => SmtpSecurity::StartTls,
            ("smtp", Some("tls=none")) if local || !signs_in => SmtpSecurity::None,
            ("smtp", Some("tls=none")) => {
                return Err("a password is never sent to another machine without TLS");
            }
            ("smtp" | "smtps", _) => return Err("it can end only in ?tls=required or ?tls=none"),
            _ => return Err(FORM),
        };
        let usual_port = match security {
            SmtpSecurity::Implicit => 465,
            _ if signs_in => 587,
            _ => 25,
        };
        Ok(Self {
            port: url.port().unwrap_or(usual_port),
            host,
            security,
            credentials,
        })
    }
}

const FORM: &str = "it must look like smtp://127.0.0.1:25 or smtps://USER:PASSWORD@HOST, \
    with any @ : / ? # or % in the user or the password percent-encoded";

fn credentials(url: &Url) -> Result<Option<Credentials>, &'static str> {
    let decode = |text| {
        let decoded = percent_decode_str(text).decode_utf8();
        decoded.map(String::from).map_err(|_| FORM)
    };
    match (url.username(), url.password()) {
        ("", None) => Ok(None),
        ("", Some(_)) | (_, None) => Err("a user needs a password, and a password a user"),
        (user, Some(password)) => Ok(Some(Credentials::new(decode(user)?, decode(password)?))),
    }
}

impl fmt::Display for SmtpUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} port {}", self.host, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(SmtpSecurity, u16), &'static str> {
        text.parse().map(|url: SmtpUrl| (url.security, url.port))
    }

    #[test]
    fn a_password_never_leaves_the_machine_in_clear() {
        assert_eq!(
            read("smtp://u:p@example.org"),
            Ok((SmtpSecurity::StartTls, 587))
        );
        assert_eq!(
            read("smtps://u:p@example.org"),
            Ok((SmtpSecurity::Implicit, 465))
        );
        assert_eq!(
            read("smtp://u:p@127.0.0.1.example.org:25"),
            Ok((SmtpSecurity::StartTls, 25))
        );
        assert!(read("smtp://u:p@example.org?tls=none").is_err());
        assert!(read("smtp://u:p@example.org?tls=opportunistic").is_err());
    }

    #[test]
    fn plain_smtp_is_for_this_machine_or_by_request() {
        assert_eq!(
            read("smtp://127.0.0.1:2525"),
            Ok((SmtpSecurity::None, 2525))
        );
        assert_eq!(read("smtp://[::1]"), Ok((SmtpSecurity::None, 25)));
        assert_eq!(read("smtp://relay"), Ok((SmtpSecurity::StartTls, 25)));
        assert_eq!(read("smtp://relay?tls=none"), Ok((SmtpSecurity::None, 25)));
    }
}
