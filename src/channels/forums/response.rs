//! A forum's HTTP response, and whether it means success, a retry or a failure.

use std::time::Duration;

use jiff::SignedDuration;
use reqwest::header::{CONTENT_TYPE, HeaderMap, RETRY_AFTER};
use reqwest::{RequestBuilder, StatusCode};
use serde_json::Value;

use crate::service::PostState;

/// Discourse gives a topic's last twenty posts, each as it was typed and as HTML.
const MOST_BYTES: usize = 4 * 1024 * 1024;
const MOST_QUOTED_CHARS: usize = 200;
const SHORTEST_WAIT_SECONDS: f64 = 1.0;
const LONGEST_WAIT_SECONDS: f64 = 24.0 * 60.0 * 60.0;

pub struct ForumResponse {
    pub status: StatusCode,
    headers: HeaderMap,
    /// Null if it is not JSON, or is too long.
    pub body: Value,
}

pub enum PostOutcome {
    /// The next post is to wait for `pause`.
    Posted { pause: Duration },
    /// It is to be tried again: after `wait` if the forum named one, or else with back-off.
    Delayed {
        cause: String,
        wait: Option<SignedDuration>,
    },
    /// It is not to be sent again by itself, and others can go.
    SetAside { state: PostState, cause: String },
    /// The credentials will never work again.
    Revoked { cause: String },
}

impl PostOutcome {
    pub fn delayed(cause: impl Into<String>) -> Self {
        Self::Delayed {
            cause: cause.into(),
            wait: None,
        }
    }
}

impl ForumResponse {
    /// An error's own words are never used, since they hold the address.
    pub async fn to(request: RequestBuilder) -> Result<Self, PostOutcome> {
        let mut response = request.send().await.map_err(|error| {
            PostOutcome::delayed(if error.is_timeout() {
                "The forum did not answer in time."
            } else {
                "The forum could not be reached, or its certificate is not trusted."
            })
        })?;
        let mut bytes = Vec::new();
        while bytes.len() < MOST_BYTES
            && let Ok(Some(chunk)) = response.chunk().await
        {
            bytes.extend(chunk);
        }
        Ok(Self {
            status: response.status(),
            headers: response.headers().clone(),
            body: serde_json::from_slice(&bytes).unwrap_or_default(),
        })
    }

    pub fn number(&self, header: &str) -> Option<f64> {
        let number: f64 = self
            .headers
            .get(header)?
            .to_str()
            .ok()?
            .trim()
            .parse()
            .ok()?;
        Some(number).filter(|number| number.is_finite())
    }

    /// A page to sign in or to wait on, from something in front of the forum, comes with 200 too.
    pub fn is_success(&self) -> bool {
        let kind = self.headers.get(CONTENT_TYPE);
        self.status.is_success() && !kind.is_some_and(|it| it.as_bytes().starts_with(b"text/html"))
    }

    /// Whether the same request may well succeed in a moment.
    pub fn is_passing(&self) -> bool {
        self.status.is_server_error() || matches!(self.status.as_u16(), 408 | 429)
    }

    /// `wait` and `words` are what the service's own body says. `secret` is struck from the words.
    pub fn failure(&self, wait: Option<f64>, words: Option<&str>, secret: &str) -> PostOutcome {
        let cause = self.cause(words, secret);
        if matches!(self.status.as_u16(), 400 | 413) {
            let state = PostState::Refused;
            return PostOutcome::SetAside { state, cause };
        }
        let wait = wait.or(self.number(RETRY_AFTER.as_str())).map(|seconds| {
            let seconds = seconds.clamp(SHORTEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS);
            SignedDuration::from_secs(seconds.ceil() as i64)
        });
        PostOutcome::Delayed { cause, wait }
    }

    pub fn cause(&self, words: Option<&str>, secret: &str) -> String {
        let status = self.status;
        match words {
            _ if status.is_redirection() => {
                format!("The forum redirects elsewhere ({status}). Connect it by its new address.")
            }
            _ if status.is_success() => {
                "The forum answered with a web page, and took no post.".to_owned()
            }
            Some(words) => format!("The forum answered {status}: “{}”", quote(words, secret)),
            None => format!("The forum answered {status}."),
        }
    }
}

fn quote(words: &str, secret: &str) -> String {
    let words = words.replace(char::is_control, " ").replace(secret, "…");
    words.chars().take(MOST_QUOTED_CHARS).collect()
}
