//! Replying to a Discourse topic, by `POST /posts.json`.

use std::time::Duration;

use reqwest::header::{ACCEPT, HeaderValue};
use reqwest::{Client, RequestBuilder, StatusCode};
use serde_json::json;
use url::Url;

use super::answer::{Answer, Outcome};
use super::split;
use crate::office::{Bulletin, Error, Matter, Result, limits};
use crate::paths::PublicUrl;
use crate::post::bulletin::{in_utc, link, sentences, sheet};
use crate::print::markdown;

/// The default `max_post_length`. Every post's link or footer meets `min_post_length`, 20.
const MOST_CHARS: usize = 32_000;
/// From the refusal of a post that the same user has just made.
const DUPLICATE: &str = "too similar to what you recently posted";

pub struct Topic {
    posts: Url,
    id: u64,
    key: String,
    user: String,
}

impl Topic {
    pub fn new(typed: &Url, key: &str, user: &str) -> Result<Self> {
        let (folder, id) = locate(typed.path()).ok_or_else(|| {
            Error::refused("That is not a topic’s address, which ends in /t/TITLE/NUMBER")
        })?;
        let key = limits::FORUM_KEY.required_line(key)?;
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::refused("The API key cannot have spaces or accents"));
        }
        let mut posts = typed.clone();
        posts.set_path(&format!("{folder}/posts.json"));
        posts.set_query(None);
        let user = limits::FORUM_USER.required_line(user.trim().trim_start_matches('@'))?;
        Ok(Self {
            posts,
            id,
            key,
            user,
        })
    }

    pub fn host(&self) -> &str {
        self.posts.host_str().unwrap_or_default()
    }

    pub fn request(&self, http: &Client, post: &str) -> RequestBuilder {
        let mut key = HeaderValue::from_str(&self.key).expect("the key is visible ASCII");
        key.set_sensitive(true);
        http.post(self.posts.clone())
            .header("Api-Key", key)
            .header("Api-Username", self.user.as_bytes())
            .header(ACCEPT, "application/json")
            .json(&json!({"topic_id": self.id, "raw": post}))
    }

    pub fn outcome(&self, answer: &Answer) -> Outcome {
        let error = answer.body["errors"][0].as_str();
        // No two of our posts are alike, so this one arrived on a try whose answer was lost.
        let duplicate = answer.status == StatusCode::UNPROCESSABLE_ENTITY
            && error.is_some_and(|error| error.contains(DUPLICATE));
        if answer.status.is_success() || duplicate {
            return Outcome::Posted {
                pause: Duration::ZERO,
            };
        }
        let wait = answer.body["extras"]["wait_seconds"].as_f64();
        Outcome::Failed(answer.failure(wait, error, &self.key))
    }
}

/// The folder that the forum is served from, and the topic's number.
fn locate(path: &str) -> Option<(&str, u64)> {
    let (folder, rest) = path.split_once("/t/")?;
    // A title is never a bare number, and a post's number comes after the topic's.
    let id = rest.split('/').take(2).find_map(|part| part.parse().ok())?;
    Some((folder, id))
}

pub fn posts(bulletin: &Bulletin, site: &PublicUrl) -> Vec<String> {
    if let Matter::Report(report) = &bulletin.matter {
        let text = markdown::report(&sheet(bulletin, report, site));
        return split::posts(&text, &format!("Report {}", report.number), MOST_CHARS);
    }
    let news = sentences(bulletin, markdown::text, in_utc);
    let (title, link) = (markdown::text(&bulletin.game_title), link(bulletin, site));
    split::posts(
        &format!("**{title}**\n\n{news} [Open the game]({link})"),
        "This notice",
        MOST_CHARS,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_is_found_in_any_address_that_discourse_gives_it() {
        for path in [
            "/t/42",
            "/t/42/7",
            "/t/the-congress/42",
            "/t/1648-game/42/7/",
        ] {
            assert_eq!(locate(path), Some(("", 42)), "{path}");
        }
        assert_eq!(locate("/forum/t/game/42"), Some(("/forum", 42)));
        assert_eq!(locate("/c/games/42"), None);
        assert_eq!(locate("/t/the-congress"), None);
    }
}
