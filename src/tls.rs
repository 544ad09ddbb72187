//! The rustls provider and configuration for every connection that the server makes.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, ConfigBuilder, WantsVerifier};
use rustls_platform_verifier::BuilderVerifierExt;

#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, but it builds quickly on a small machine"
)]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// A client that has yet to be told whom to trust.
pub fn client() -> Result<ConfigBuilder<ClientConfig, WantsVerifier>, rustls::Error> {
    ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions()
}

/// A client that trusts the system's certificates, or those in `SSL_CERT_FILE`.
pub(crate) fn system_client() -> Result<ClientConfig, rustls::Error> {
    Ok(client()?.with_platform_verifier()?.with_no_client_auth())
}
