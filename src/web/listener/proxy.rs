//! Finds the client's address behind trusted proxies.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Once;

use axum::http::{Extensions, HeaderMap, HeaderName};
use ipnet::IpNet;

use crate::service::Network;

static FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
static FORWARDED_HOST: HeaderName = HeaderName::from_static("x-forwarded-host");
static FORWARDED_PROTO: HeaderName = HeaderName::from_static("x-forwarded-proto");

/// The peers whose forwarding headers are believed.
#[derive(Clone, Debug, Default)]
pub struct TrustedProxies(Vec<IpNet>);

/// The far end of a request. Every request has one in its extensions.
#[derive(Clone, Debug, Default)]
pub struct ClientInfo {
    pub network: Network,
    /// Whether a trusted proxy says that the caller used HTTPS.
    pub https: bool,
    /// The host that a trusted proxy says the caller asked for.
    pub host: Option<String>,
}

impl ClientInfo {
    pub fn of(extensions: &Extensions) -> Self {
        extensions.get().cloned().unwrap_or_default()
    }
}

impl TrustedProxies {
    pub(super) fn trusts(&self, address: IpAddr) -> bool {
        self.0.iter().any(|it| it.contains(&address.to_canonical()))
    }

    pub(super) fn remote(&self, peer: IpAddr, headers: &HeaderMap) -> ClientInfo {
        if !self.trusts(peer) {
            if headers.contains_key(&FORWARDED_FOR) || headers.contains_key(&FORWARDED_PROTO) {
                warn_of_untrusted(peer);
            }
            return ClientInfo {
                network: peer.into(),
                ..ClientInfo::default()
            };
        }
        let first = |name| entries(headers, name).next().flatten();
        ClientInfo {
            network: self.caller(peer, headers).into(),
            https: first(&FORWARDED_PROTO).is_some_and(|it| it.eq_ignore_ascii_case("https")),
            host: first(&FORWARDED_HOST).map(str::to_owned),
        }
    }

    /// Each proxy adds on the right whom it heard from. What is left of a stranger may be forged.
    fn caller(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut hops = entries(headers, &FORWARDED_FOR).rev();
        let mut caller = peer;
        while self.trusts(caller)
            && let Some(hop) = hops.next().flatten().and_then(address)
        {
            caller = hop;
        }
        caller
    }
}

/// A list that may be spread over several lines. One entry that is not text spoils no other.
fn entries<'a>(
    headers: &'a HeaderMap,
    name: &HeaderName,
) -> impl DoubleEndedIterator<Item = Option<&'a str>> + use<'a> {
    let lines = headers.get_all(name).into_iter();
    let entries = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    entries.map(|entry| str::from_utf8(entry.trim_ascii()).ok())
}

/// Some proxies add the port.
fn address(text: &str) -> Option<IpAddr> {
    let with_port = |_| text.parse().map(|it: SocketAddr| it.ip());
    text.parse().or_else(with_port).ok()
}

fn warn_of_untrusted(peer: IpAddr) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        tracing::warn!(
            "{peer} sent forwarding headers, which were not believed. If it is your proxy, add it \
             to CHANCERY_TRUSTED_PROXIES, or all players will share one set of limits"
        );
    });
}

impl FromStr for TrustedProxies {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let network = |text: &str| {
            let alone = |_| text.parse().map(|it: IpAddr| it.to_canonical().into());
            text.parse::<IpNet>().or_else(alone).map_err(|_| {
                format!("“{text}” is not an address or a range, such as 127.0.0.1 or 10.0.0.0/8")
            })
        };
        let named = list.split([',', ' ']).filter(|text| !text.is_empty());
        named.map(network).collect::<Result<_, _>>().map(Self)
    }
}
