//! What a forum said to a post, and what any HTTP service means by it.

use std::time::Duration;

use jiff::SignedDuration;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{RequestBuilder, StatusCode};
use serde_json::Value;

use crate::office::Delivery;

/// A success quotes the post back, twice over at Discourse.
const MOST_BYTES: usize = 512 * 1024;
const MOST_QUOTED_CHARS: usize = 200;
const SHORTEST_WAIT_SECONDS: f64 = 1.0;
const LONGEST_WAIT_SECONDS: f64 = 24.0 * 60.0 * 60.0;

pub struct Answer {
    pub status: StatusCode,
    headers: HeaderMap,
    /// Null if it is not JSON, or is too long.
    pub body: Value,
}

pub enum Outcome {
    /// The next post is to wait for `pause`.
    Posted {
        pause: Duration,
    },
    Failed(Delivery),
    /// The credentials will never work again.
    Revoked {
        cause: String,
    },
}

impl Answer {
    /// An error's own words are never used, since they hold the address.
    pub async fn to(request: RequestBuilder) -> Result<Self, Delivery> {
        let mut response = request.send().await.map_err(|error| Delivery::Delayed {
            cause: if error.is_timeout() {
                "The forum did not answer in time.".to_owned()
            } else {
                "The forum could not be reached, or its certificate is not trusted.".to_owned()
            },
            wait: None,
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

    /// `wait` and `words` are what the service's own body says. `secret` is struck from the words.
    pub fn failure(&self, wait: Option<f64>, words: Option<&str>, secret: &str) -> Delivery {
        let status = self.status;
        let cause = match words {
            _ if status.is_redirection() => {
                format!("The forum redirects elsewhere ({status}). Connect it by its new address.")
            }
            Some(words) => format!("The forum answered {status}: “{}”", quote(words, secret)),
            None => format!("The forum answered {status}."),
        };
        if !status.is_server_error() && !matches!(status.as_u16(), 408 | 429) {
            return Delivery::Refused { cause };
        }
        let wait = wait.or(self.number(RETRY_AFTER.as_str())).map(|seconds| {
            let seconds = seconds.clamp(SHORTEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS);
            SignedDuration::from_secs(seconds.ceil() as i64)
        });
        Delivery::Delayed { cause, wait }
    }
}

fn quote(words: &str, secret: &str) -> String {
    let words = words.replace(char::is_control, " ").replace(secret, "…");
    words.chars().take(MOST_QUOTED_CHARS).collect()
}
