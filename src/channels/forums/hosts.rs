//! The hosts that the operator lets games post to.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use url::{Host, Url};

use crate::engine::list;
use crate::service::{Error, Result, limits};

const HTTPS_PORT: u16 = 443;

/// For an operator who lists none.
pub const DEFAULT_HOSTS: &str = "discord.com";

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Hosts(Arc<[AllowedHost]>);

#[derive(Debug, PartialEq, Eq)]
struct AllowedHost {
    host: Host,
    port: u16,
}

impl Hosts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether an address is on one of them, and in the clear only within this machine.
    pub(in crate::channels) fn covers(&self, url: &Url) -> bool {
        AllowedHost::of(url)
            .is_some_and(|named| self.0.contains(&named) && named.takes(url.scheme()))
    }

    pub(super) fn front_pages(&self) -> Vec<Url> {
        let scheme = |host: &AllowedHost| if host.is_loopback() { "http" } else { "https" };
        self.0
            .iter()
            .filter_map(|host| Url::parse(&format!("{}://{host}/", scheme(host))).ok())
            .collect()
    }

    /// The address that was typed, if the server may post to it.
    pub(super) fn admit(&self, typed: &str) -> Result<Url> {
        if self.is_empty() {
            return Err(Error::refused(
                "This server posts to no forum. Its operator can list some in CHANCERY_FORUM_HOSTS",
            ));
        }
        let unreadable =
            || Error::refused("The address must be a whole one, beginning with https://");
        let url =
            Url::parse(&limits::FORUM_ADDRESS.required_line(typed)?).map_err(|_| unreadable())?;
        let named = AllowedHost::of(&url).ok_or_else(unreadable)?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Error::refused(
                "The address cannot have a name or password before its host",
            ));
        }
        if !named.takes(url.scheme()) {
            return Err(unreadable());
        }
        if !self.0.contains(&named) {
            return Err(Error::refused(format!(
                "This server may post to {self}, but not to {named}"
            )));
        }
        Ok(url)
    }
}

impl AllowedHost {
    fn of(url: &Url) -> Option<Self> {
        Some(Self {
            host: url.host()?.to_owned(),
            port: url.port_or_known_default()?,
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let bare = !text.contains(['/', '\\', '@', '?', '#', '*']);
        Self::of(
            &Url::parse(&format!("https://{text}"))
                .ok()
                .filter(|_| bare)?,
        )
    }

    fn takes(&self, scheme: &str) -> bool {
        scheme == "https" || (scheme == "http" && self.is_loopback())
    }

    fn is_loopback(&self) -> bool {
        match &self.host {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        }
    }
}

/// Hosts parted by commas or spaces, each with a port unless that is 443.
impl FromStr for Hosts {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let entries = text.split(',').flat_map(str::split_whitespace);
        let hosts = entries.map(|entry| {
            AllowedHost::parse(entry).ok_or_else(|| {
                format!("“{entry}” is not a host such as discord.com or forum.example.org:8443")
            })
        });
        hosts.collect::<std::result::Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Hosts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&list(self.0.iter(), "and"))
    }
}

impl fmt::Display for AllowedHost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.port {
            HTTPS_PORT => write!(f, "{}", self.host),
            port => write!(f, "{}:{port}", self.host),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_host_and_port_are_admitted() {
        let hosts: Hosts = " Forum.example, chat.example:8443 plain.example:80"
            .parse()
            .unwrap();
        for good in [
            "https://FORUM.example:443/t/1",
            " https://chat.example:8443/ ",
        ] {
            assert!(hosts.admit(good).is_ok(), "{good}");
        }
        for bad in [
            "https://forum.example:8443/",
            "https://chat.example/",
            "https://www.forum.example/",
            "https://forum.example.other.example/",
            "https://forum.example@other.example/",
            "https://other.example\\@forum.example/",
            "https://name:word@forum.example/",
            "http://forum.example:443/",
            "http://plain.example/",
            "ftp://forum.example:443/",
            "forum.example/t/1",
            "",
        ] {
            assert!(hosts.admit(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_list_holds_hosts_and_nothing_more() {
        assert!("".parse::<Hosts>().unwrap().is_empty());
        for bad in [
            "https://forum.example",
            "*.example",
            "forum.example/t",
            "forum.example:x",
        ] {
            assert!(bad.parse::<Hosts>().unwrap_err().contains(bad));
        }
    }
}
