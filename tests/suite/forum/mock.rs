//! Discord and Discourse on loopback, with the limits that their documentation gives.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::mock_discourse::{self, Topic};

pub const TOKEN: &str = "the-webhooks-token";
pub const KEY: &str = "0123abcd-the-api-key";

#[derive(Clone)]
pub struct Mock {
    pub host: String,
    log: Arc<Mutex<Log>>,
}

#[derive(Default)]
pub struct Log {
    pub requests: usize,
    /// Each request's address and key.
    pub heads: Vec<String>,
    pub posts: Vec<String>,
    pub files: Vec<Vec<u8>>,
    /// The users whom Discord would have notified.
    pub mentioned: Vec<Value>,
    pub topic: Topic,
    /// What becomes of the next requests.
    pub script: VecDeque<MockResponse>,
}

pub enum MockResponse {
    Served,
    Answered(Response),
    /// The post is made, but a gateway loses the answer.
    Lost,
}

impl MockResponse {
    pub fn json(status: u16, body: Value) -> Self {
        Self::Answered(reply(status, body))
    }
}

impl Mock {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mock = Self {
            host: listener.local_addr().unwrap().to_string(),
            log: Arc::default(),
        };
        let router = Router::new()
            .route(
                &format!("/api/v10/webhooks/7/{TOKEN}"),
                post(execute_webhook),
            )
            .route("/posts.json", post(mock_discourse::create))
            .route("/posts/{name}", put(mock_discourse::update))
            .route("/t/42/last.json", get(mock_discourse::last))
            .layer(from_fn_with_state(mock.clone(), follow_script))
            .with_state(mock.clone());
        tokio::spawn(async { axum::serve(listener, router).await });
        mock
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }

    pub fn posts(&self) -> Vec<String> {
        self.log().posts.clone()
    }

    pub fn discord(&self) -> Value {
        json!({"service": "discord", "webhook": format!("http://{}/api/webhooks/7/{TOKEN}", self.host)})
    }

    pub fn discourse(&self) -> Value {
        let topic = format!("http://{}/t/the-congress/42/3?u=envoy", self.host);
        json!({"service": "discourse", "topic": topic, "key": KEY, "user": "referee"})
    }
}

pub fn reply(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

async fn follow_script(State(mock): State<Mock>, request: Request, next: Next) -> Response {
    mock.log().requests += 1;
    let head = format!(
        "{} {:?}",
        request.uri(),
        request.headers().get("api-key").map(|key| key.to_str())
    );
    mock.log().heads.push(head);
    let fate = mock.log().script.pop_front();
    match fate.unwrap_or(MockResponse::Served) {
        MockResponse::Served => next.run(request).await,
        MockResponse::Answered(response) => response,
        MockResponse::Lost => {
            next.run(request).await;
            StatusCode::BAD_GATEWAY.into_response()
        }
    }
}

async fn execute_webhook(State(mock): State<Mock>, request: Request) -> Response {
    assert_eq!(request.uri().query(), Some("wait=true"));
    let agent = request.headers()["user-agent"].to_str().unwrap();
    let version = concat!(", ", env!("CARGO_PKG_VERSION"), ")");
    if !agent.starts_with("DiscordBot (http") || !agent.ends_with(version) {
        return reply(
            403,
            json!({"code": 40333, "message": "internal network error"}),
        );
    }
    let (mut message, mut files) = (Value::Null, Vec::new());
    if request.headers()["content-type"] == "application/json" {
        Json(message) = Json::from_request(request, &()).await.unwrap();
    } else {
        let mut form = Multipart::from_request(request, &()).await.unwrap();
        while let Some(field) = form.next_field().await.unwrap() {
            if field.name() == Some("payload_json") {
                message = serde_json::from_slice(&field.bytes().await.unwrap()).unwrap();
            } else {
                assert_eq!(field.name(), Some("files[0]"));
                assert_eq!(
                    field.file_name(),
                    message["attachments"][0]["filename"].as_str()
                );
                files.push(field.bytes().await.unwrap().to_vec());
            }
        }
    }
    assert_eq!(message["allowed_mentions"]["parse"], json!([]));
    let users = message["allowed_mentions"]["users"].as_array();
    mock.log()
        .mentioned
        .extend(users.into_iter().flatten().cloned());
    let content = message["content"].as_str().unwrap();
    if !(1..=2000).contains(&content.chars().count()) {
        return reply(400, json!({"code": 50035, "message": "Invalid Form Body"}));
    }
    mock.log().posts.push(content.to_owned());
    mock.log().files.extend(files);
    reply(200, json!({"id": "1", "content": content}))
}
