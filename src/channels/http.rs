//! The HTTP client that forums and push services are reached with.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reqwest::Client;
use reqwest::redirect::Policy;
use rustls::RootCertStore;
use url::Url;

use crate::tls;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// From connecting to the last byte of the answer.
const TIMEOUT: Duration = Duration::from_secs(20);
const USER_AGENT: &str = concat!("Chancery/", env!("CARGO_PKG_VERSION"));

/// Cheap to clone. The system's certificates are read when they are first needed, so a server that
/// has none, and posts nowhere, still starts.
#[derive(Clone, Default)]
pub struct Http(Arc<[OnceLock<Result<Client, String>>; 2]>);

impl Http {
    /// The error is a sentence.
    pub fn client_for(&self, url: &Url) -> Result<&Client, String> {
        let is_secure = url.scheme() == "https";
        let client = self.0[usize::from(is_secure)].get_or_init(|| {
            build(is_secure).map_err(|cause| {
                format!("The server has no certificates to check other hosts by ({cause}).")
            })
        });
        client.as_ref().map_err(Clone::clone)
    }
}

/// A redirect or a proxy would take credentials to a host that is not listed.
fn build(is_secure: bool) -> anyhow::Result<Client> {
    let tls = match is_secure {
        true => tls::system_client()?,
        false => tls::client()?
            .with_root_certificates(RootCertStore::empty())
            .with_no_client_auth(),
    };
    let client = Client::builder()
        .tls_backend_preconfigured(tls)
        .redirect(Policy::none())
        .no_proxy()
        .connect_timeout(CONNECT_TIMEOUT)
        .timeout(TIMEOUT)
        .user_agent(USER_AGENT);
    Ok(client.build()?)
}
