//! The name that this server gives in `EHLO`.

use std::net::Ipv4Addr;
use std::str::FromStr;

use lettre::transport::smtp::extension::ClientId;
use url::{Host, Url};

use super::MailSender;
use crate::paths::PublicUrl;
use crate::service::mail::MailAddress;

/// A full host name or an address in brackets, as RFC 5321 (4.1.4) demands. A machine's own name
/// is seldom either, least of all in a container.
#[derive(Clone)]
pub struct EhloName(pub(super) ClientId);

impl EhloName {
    /// The site's host, or else the sender's domain, or else an address.
    pub fn of(site: &PublicUrl, sender: &MailSender) -> Self {
        let host = Url::parse(site.as_str()).ok();
        let host = host.as_ref().and_then(Url::host);
        let named = host.as_ref().and_then(|it| it.to_string().parse().ok());
        (named.or_else(|| sender.domain().parse().ok())).unwrap_or_else(|| match host {
            Some(Host::Ipv4(address)) => Self(ClientId::Ipv4(address)),
            Some(Host::Ipv6(address)) => Self(ClientId::Ipv6(address)),
            _ => Self::default(),
        })
    }
}

impl Default for EhloName {
    fn default() -> Self {
        Self(ClientId::Ipv4(Ipv4Addr::LOCALHOST))
    }
}

impl FromStr for EhloName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = MailAddress::domain_name(text.trim().trim_end_matches('.'));
        (name.filter(|name| name.contains('.')))
            .map(|name| Self(ClientId::Domain(name)))
            .ok_or("it must be a full host name, such as games.example.org")
    }
}
