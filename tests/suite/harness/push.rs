//! A push service on loopback, which checks what a real one does, and decrypts as a browser would.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use p256::ecdsa::signature::Verifier;
use p256::ecdsa::{Signature, VerifyingKey};
use p256::elliptic_curve::sec1::ToEncodedPoint;
use serde_json::Value;
use tokio::net::TcpListener;

use super::{Client, Reply};

const SECRET: [u8; 32] = [7; 32];
const AUTH: [u8; 16] = [9; 16];

#[derive(Clone)]
pub struct PushService {
    pub host: String,
    taken: Arc<Mutex<Vec<Push>>>,
    status: Arc<Mutex<StatusCode>>,
}

#[derive(Debug)]
pub struct Push {
    pub browser: String,
    /// The server's, which signed it.
    pub key: String,
    pub message: Value,
}

impl PushService {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let service = Self {
            host: listener.local_addr().unwrap().to_string(),
            taken: Arc::default(),
            status: Arc::new(Mutex::new(StatusCode::CREATED)),
        };
        let router = Router::new()
            .route("/{browser}", post(receive))
            .with_state(service.clone());
        tokio::spawn(async { axum::serve(listener, router).await });
        service
    }

    /// Turns notifications on in one of a player's browsers.
    pub async fn subscribe(&self, player: &Client, browser: &str) -> Reply {
        let key = BASE64.encode(secret().public_key().to_encoded_point(false));
        let endpoint = format!("http://{}/{browser}", self.host);
        let form = [
            ("endpoint", &*endpoint),
            ("p256dh", &key),
            ("auth", &BASE64.encode(AUTH)),
        ];
        player.submit("/me/push", &form).await
    }

    pub fn answer(&self, status: u16) {
        *self.status.lock().unwrap() = StatusCode::from_u16(status).unwrap();
    }

    /// What it has accepted since it was last asked.
    pub fn take(&self) -> Vec<Push> {
        std::mem::take(&mut self.taken.lock().unwrap())
    }
}

fn secret() -> p256::SecretKey {
    p256::SecretKey::from_slice(&SECRET).unwrap()
}

async fn receive(
    State(service): State<PushService>,
    Path(browser): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> StatusCode {
    assert_eq!(headers["content-encoding"], "aes128gcm");
    assert!(headers.contains_key("ttl") && body.len() <= 4096);
    let authorization = headers["authorization"].to_str().unwrap();
    let (token, key) = authorization
        .strip_prefix("vapid t=")
        .unwrap()
        .split_once(", k=")
        .unwrap();
    assert_eq!(
        claims(token, key)["aud"],
        format!("http://{}", service.host)
    );
    let plain = web_push_native::decrypt(body.into(), &secret(), &AUTH.into()).unwrap();
    let (status, message) = (
        *service.status.lock().unwrap(),
        serde_json::from_slice(&plain).unwrap(),
    );
    if status.is_success() {
        service.taken.lock().unwrap().push(Push {
            browser,
            key: key.to_owned(),
            message,
        });
    }
    status
}

/// Of a token whose signature is good.
fn claims(token: &str, key: &str) -> Value {
    let decode = |text| BASE64.decode(text).unwrap();
    let (signed, signature) = token.rsplit_once('.').unwrap();
    let (key, signature) = (
        VerifyingKey::from_sec1_bytes(&decode(key)),
        Signature::from_slice(&decode(signature)),
    );
    key.unwrap()
        .verify(signed.as_bytes(), &signature.unwrap())
        .unwrap();
    serde_json::from_slice(&decode(signed.split_once('.').unwrap().1)).unwrap()
}
