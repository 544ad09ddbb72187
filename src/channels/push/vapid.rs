//! The key by which push services know this server (RFC 8292).

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use jiff::SignedDuration;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{Signature, SigningKey};
use serde_json::json;
use url::Url;

use crate::engine::Digest;
use crate::service::Time;

/// The most that is allowed is a day.
const TOKEN_LIFE: SignedDuration = SignedDuration::from_hours(12);

pub struct Vapid(SigningKey);

impl Vapid {
    /// Not quite every number is a key, so the material is hashed until it is one.
    pub fn from_material(material: Digest) -> Self {
        SigningKey::from_slice(&material.0)
            .map_or_else(|_| Self::from_material(Digest::of(material.0)), Self)
    }

    /// As a browser's `applicationServerKey`.
    pub fn public_key(&self) -> String {
        BASE64.encode(self.0.verifying_key().to_encoded_point(false))
    }

    /// The `Authorization` header. `site` is where the push service can find the server's operator.
    pub fn authorization(&self, endpoint: &Url, site: &str, now: Time) -> String {
        let claims = json!({
            "aud": endpoint.origin().ascii_serialization(),
            "exp": (now + TOKEN_LIFE).timestamp().as_second(),
            "sub": site,
        });
        let signed = [json!({"typ": "JWT", "alg": "ES256"}), claims]
            .map(|part| BASE64.encode(part.to_string()))
            .join(".");
        let signature: Signature = self.0.sign(signed.as_bytes());
        format!(
            "vapid t={signed}.{}, k={}",
            BASE64.encode(signature.to_bytes()),
            self.public_key()
        )
    }
}
