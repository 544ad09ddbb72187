//! Replying to a Discourse topic.
//!
//! Discourse refuses a fourth reply in a row, and asks for the last one to be edited. So a post that
//! is refused is added to the topic's last, if that is ours. Its refusals come in the posting user's
//! language, so the topic itself is asked.

mod latest_posts;

use std::time::Duration;

use reqwest::header::{ACCEPT, HeaderValue};
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde_json::json;
use url::Url;

use super::response::{ForumResponse, PostOutcome};
use crate::channels::notice::{in_utc, link, printable, sentences};
use crate::paths::PublicUrl;
use crate::render::{markdown, split};
use crate::service::{Error, NoticeContent, PostState, ResolvedNotice, limits};
use latest_posts::LatestPosts;

/// The default `max_post_length`. Every post's link or footer meets `min_post_length`, 20.
const MOST_CHARS: usize = 32_000;
/// From the refusal of a post that the same user has just made.
const DUPLICATE: &str = "too similar to what you recently posted";
/// From refusals of the text itself, which no wait will mend.
const BAD_TEXT: [&str; 2] = ["Body is ", "post the word"];
const BETWEEN_POSTS: &str = "\n\n---\n\n";
const POSTED: PostOutcome = PostOutcome::Posted {
    pause: Duration::ZERO,
};
const ENQUEUED: &str =
    "The forum holds this for its staff to approve. Chancery cannot see whether they have.";
const NO_RIGHT: &str =
    "The API key cannot read the topic or edit our last post, so this waits for someone to reply.";

pub struct DiscourseTopic {
    /// Where the forum is served from.
    root: Url,
    id: u64,
    key: String,
    user: String,
}

impl DiscourseTopic {
    pub fn url(&self) -> &Url {
        &self.root
    }

    pub fn new(typed: &Url, key: &str, user: &str) -> Result<Self, Error> {
        let (folder, id) = locate(typed.path()).ok_or_else(|| {
            Error::refused("That is not a topic’s address, which ends in /t/TITLE/NUMBER")
        })?;
        let key = limits::FORUM_KEY.required_line(key)?;
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::refused("The API key cannot have spaces or accents"));
        }
        let mut root = typed.clone();
        root.set_path(&format!("{folder}/"));
        root.set_query(None);
        root.set_fragment(None);
        let user = limits::FORUM_USER.required_line(user.trim().trim_start_matches('@'))?;
        Ok(Self {
            root,
            id,
            key,
            user,
        })
    }

    pub fn host(&self) -> &str {
        self.root.host_str().unwrap_or_default()
    }

    /// An `Err` is an outcome that cut the work short.
    pub async fn post(
        &self,
        http: &Client,
        post: &str,
        is_retry: bool,
    ) -> Result<PostOutcome, PostOutcome> {
        // Discourse knows a repeat for only five minutes, and not at all from its staff.
        if is_retry
            && (self.latest_posts(http).await?)
                .is_some_and(|latest_posts| latest_posts.has(&self.user, post))
        {
            return Ok(POSTED);
        }
        let request = self.request(http, Method::POST, "posts.json");
        let answer =
            ForumResponse::to(request.json(&json!({"topic_id": self.id, "raw": post}))).await?;
        let says = |words: &str| errors(&answer).any(|error| error.contains(words));
        let set_aside = |state, cause| PostOutcome::SetAside { state, cause };
        Ok(match answer.status {
            _ if answer.is_success() && answer.body["action"] == "enqueued" => {
                set_aside(PostState::AwaitingApproval, ENQUEUED.to_owned())
            }
            _ if answer.is_success() || says(DUPLICATE) => POSTED,
            StatusCode::UNPROCESSABLE_ENTITY => {
                let cause = answer.cause(errors(&answer).next(), &self.key);
                if BAD_TEXT.into_iter().any(says) {
                    return Ok(set_aside(PostState::Refused, cause));
                }
                self.append(http, post, cause).await?
            }
            _ => self.failure(&answer),
        })
    }

    /// Adds `post` to the topic's last. If it cannot, the post waits, for the reason in `refusal`.
    async fn append(
        &self,
        http: &Client,
        post: &str,
        refusal: String,
    ) -> Result<PostOutcome, PostOutcome> {
        let no_right = PostOutcome::delayed(format!("{refusal} {NO_RIGHT}"));
        let Some(latest_posts) = self.latest_posts(http).await? else {
            return Ok(no_right);
        };
        if latest_posts.has(&self.user, post) {
            return Ok(POSTED);
        }
        let Some(last) = latest_posts.last_if_by(&self.user) else {
            return Ok(PostOutcome::delayed(refusal));
        };
        let raw = [last.raw(), post].join(BETWEEN_POSTS);
        if split::length(&raw) > MOST_CHARS {
            return Ok(PostOutcome::delayed(refusal));
        }
        // With the old text, under either of its names, an edit by someone else is not overwritten.
        let edit =
            json!({"post": {"raw": raw, "original_text": last.raw(), "raw_old": last.raw()}});
        let request = self.request(http, Method::PUT, &format!("posts/{}.json", last.id));
        let answer = ForumResponse::to(request.json(&edit)).await?;
        Ok(match answer.status {
            _ if answer.is_success() => POSTED,
            _ if answer.is_passing() => self.failure(&answer),
            StatusCode::FORBIDDEN => no_right,
            _ => PostOutcome::delayed(refusal),
        })
    }

    /// `None` if we may not read the topic. A key that can only write is refused a public one too.
    async fn latest_posts(&self, http: &Client) -> Result<Option<LatestPosts>, PostOutcome> {
        let path = format!("t/{}/last.json?include_raw=true", self.id);
        let mut answer = ForumResponse::to(self.request(http, Method::GET, &path)).await?;
        if answer.status == StatusCode::FORBIDDEN {
            answer = ForumResponse::to(http.get(format!("{}{path}", self.root))).await?;
        }
        if answer.is_passing() {
            return Err(self.failure(&answer));
        }
        Ok(serde_json::from_value(answer.body).ok())
    }

    fn request(&self, http: &Client, method: Method, path: &str) -> RequestBuilder {
        let mut key = HeaderValue::from_str(&self.key).expect("the key is visible ASCII");
        key.set_sensitive(true);
        http.request(method, format!("{}{path}", self.root))
            .header("Api-Key", key)
            .header("Api-Username", self.user.as_bytes())
            .header(ACCEPT, "application/json")
    }

    fn failure(&self, answer: &ForumResponse) -> PostOutcome {
        let wait = answer.body["extras"]["wait_seconds"].as_f64();
        answer.failure(wait, errors(answer).next(), &self.key)
    }
}

fn errors(answer: &ForumResponse) -> impl Iterator<Item = &str> {
    let errors = answer.body["errors"].as_array().into_iter().flatten();
    errors.filter_map(|error| error.as_str())
}

/// The folder that the forum is served from, and the topic's number.
fn locate(path: &str) -> Option<(&str, u64)> {
    let (folder, rest) = path.split_once("/t/")?;
    // A title is never a bare number, and a post's number comes after the topic's.
    let id = rest.split('/').take(2).find_map(|part| part.parse().ok())?;
    Some((folder, id))
}

pub fn posts(notice: &ResolvedNotice, site: &PublicUrl) -> Vec<String> {
    if let NoticeContent::Report(report) = &notice.content {
        let text = markdown::report(&printable(notice, report, site));
        return split::posts(&text, &format!("Report {}", report.number), MOST_CHARS);
    }
    let news = sentences(notice, markdown::text, in_utc);
    let (title, link) = (markdown::text(&notice.game_title), link(notice, site));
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
