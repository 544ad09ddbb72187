//! An HTTP client for the JSON API.

use reqwest::header::HeaderMap;
use reqwest::redirect::Policy;
use reqwest::{Method, RequestBuilder};
use serde_json::Value;

/// One caller. Its token goes as a bearer token and as the cookie, so that it can read pages too.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    pub base: String,
    pub token: Option<String>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

pub fn http() -> reqwest::ClientBuilder {
    // Loading the system's certificates is slow, and no test needs them.
    let tls = chancery::tls::client()
        .unwrap()
        .with_root_certificates(rustls::RootCertStore::empty());
    reqwest::Client::builder()
        .no_proxy()
        .tls_backend_preconfigured(tls.with_no_client_auth())
}

impl Client {
    pub fn new(base: String) -> Self {
        let http = http().redirect(Policy::none());
        Self {
            http: http.build().unwrap(),
            base,
            token: None,
        }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self {
            token: Some(token.to_owned()),
            ..self.clone()
        }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.base));
        match &self.token {
            Some(token) => request
                .bearer_auth(token)
                .header("cookie", format!("chancery={token}")),
            None => request,
        }
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::PUT, path).json(&body)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::DELETE, path)).await
    }

    /// Posts a form, and does not follow the answer.
    pub async fn submit(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        Reply::to(self.request(Method::POST, path).form(fields)).await
    }

    /// The player whose token is in an answer.
    pub fn named_in(&self, answer: &Value) -> Self {
        self.with_token(answer["token"].as_str().unwrap())
    }

    pub async fn post_once(&self, path: &str, key: &str, body: Value) -> Reply {
        Reply::to(
            self.request(Method::POST, path)
                .header("idempotency-key", key)
                .json(&body),
        )
        .await
    }
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        Self {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            bytes: response.bytes().await.unwrap().into(),
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn expect(&self, status: u16) -> &Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    /// The body of a 200.
    #[track_caller]
    pub fn ok(&self) -> Value {
        self.expect(200).json()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap()
    }

    /// The sentence of an API error with this status.
    #[track_caller]
    pub fn error(&self, status: u16) -> String {
        self.expect(status).json()["error"]
            .as_str()
            .unwrap()
            .to_owned()
    }
}
