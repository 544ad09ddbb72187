//! A mail address, checked.

use std::fmt;

use serde::{Deserialize, Serialize};
use url::Host;

use crate::service::error::{Error, Result};
use crate::service::limits;

/// RFC 5321, 4.5.3.1.
const LOCAL_CHARS: usize = 64;
const LABEL_CHARS: usize = 63;

/// In ASCII, so that any mail server takes it. The part before the `@` keeps its case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MailAddress(String);

impl MailAddress {
    /// Also takes `Name <address>`, as mail programs copy it.
    pub fn parse(typed: &str) -> Result<Self> {
        let line = limits::ADDRESS.required_line(typed)?;
        let in_brackets = line.strip_suffix('>').and_then(|it| it.split_once('<'));
        let bare = in_brackets.map_or(line.as_str(), |(_, address)| address);
        Self::read(bare.trim()).ok_or_else(|| {
            Error::refused(format!(
                "“{line}” is not a mail address that we can write to. It should look like name@example.org"
            ))
        })
    }

    /// `None` if nothing was typed.
    pub(crate) fn optional(typed: &str) -> Result<Option<Self>> {
        let given = !typed.trim().is_empty();
        given.then(|| Self::parse(typed)).transpose()
    }

    /// A name in DNS, in ASCII and lower case.
    pub(crate) fn domain_name(typed: &str) -> Option<String> {
        match Host::parse(typed) {
            Ok(Host::Domain(name)) if name.split('.').all(is_label) => Some(name),
            _ => None,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn is(&self, other: &str) -> bool {
        self.0.eq_ignore_ascii_case(other)
    }

    /// The inbox that it probably leads to, whatever its case and its `+tag`.
    pub(super) fn inbox(&self) -> String {
        let (local, domain) = self.0.split_once('@').unwrap_or_default();
        let name = local.split('+').next().unwrap_or_default();
        format!("{name}@{domain}").to_ascii_lowercase()
    }

    fn read(text: &str) -> Option<Self> {
        let (local, domain) = text.split_once('@')?;
        let domain = Self::domain_name(domain)?;
        let valid = local.len() <= LOCAL_CHARS && local.split('.').all(is_atom);
        let address = format!("{local}@{domain}");
        (valid && address.len() <= limits::ADDRESS.chars).then_some(Self(address))
    }
}

/// RFC 5322's atom, without the `%` and `!` that some servers take for a route.
fn is_atom(text: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "#$&'*+-/=?^_`{|}~".contains(c);
    !text.is_empty() && text.chars().all(allowed)
}

fn is_label(text: &str) -> bool {
    (1..=LABEL_CHARS).contains(&text.len())
        && !text.starts_with('-')
        && !text.ends_with('-')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

impl fmt::Display for MailAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_ways_of_writing_an_address_are_read() {
        for (typed, read) in [
            (" A.B+game@Example.ORG\r\n", "A.B+game@example.org"),
            ("The envoy <envoy@example.org>", "envoy@example.org"),
            ("envoy@münster.example", "envoy@xn--mnster-3ya.example"),
            ("envoy@localhost", "envoy@localhost"),
        ] {
            assert_eq!(MailAddress::parse(typed).unwrap().as_str(), read);
        }
    }

    #[test]
    fn what_is_not_one_address_is_refused() {
        for typed in [
            "envoy",
            "@example.org",
            "envoy@",
            "a..b@example.org",
            "a@example..org",
            "a@example.org, b@example.org",
            "a@example.org\r\nBcc: b@example.org",
            "a@[127.0.0.1]",
            "ö@example.org",
        ] {
            assert!(MailAddress::parse(typed).is_err(), "{typed}");
        }
    }
}
