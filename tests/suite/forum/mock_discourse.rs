//! One Discourse topic, which answers as `PostsController`, `PostValidator` and `PostCreator` do.

use axum::Json;
use axum::extract::{Path, RawQuery, State};
use axum::http::HeaderMap;
use axum::response::Response;
use serde_json::{Value, json};

use super::mock::{KEY, Mock, reply};

const USER: &str = "referee";
const MAX_CONSECUTIVE_REPLIES: usize = 3;
const IN_A_ROW: &str = "No more than 3 consecutive replies are allowed. Please edit your previous reply, or wait for someone to reply to you.";
const SLOW_MODE: &str = "This topic is in slow mode.";
const DENIED: &str = "You are not permitted to view the requested resource.";

/// The forum's settings, and who has written in the topic.
#[derive(Default)]
pub struct Topic {
    /// The user is an ordinary member, and neither staff nor the topic's owner.
    pub limits_replies: bool,
    /// The interval of slow mode has not passed. Edits are refused too.
    pub is_slow: bool,
    pub needs_approval: bool,
    /// The five minutes in which a repeat is known have passed.
    pub forgets_repeats: bool,
    /// The key has only the scope "topics: write".
    pub write_only: bool,
    pub watched_word: Option<&'static str>,
    /// For each reply by someone else, how many of our posts came before it.
    pub replies_after: Vec<usize>,
    pub enqueued: Vec<String>,
}

fn refuse(status: u16, errors: &[&str]) -> Response {
    reply(status, json!({"action": "create_post", "errors": errors}))
}

fn is_signed(headers: &HeaderMap) -> bool {
    headers.get("api-key").is_some_and(|key| key == KEY) && headers["api-username"] == USER
}

pub async fn create(
    State(mock): State<Mock>,
    headers: HeaderMap,
    Json(post): Json<Value>,
) -> Response {
    let (raw, mut log) = (post["raw"].as_str().unwrap().to_owned(), mock.log());
    if !is_signed(&headers) {
        return refuse(403, &[DENIED]);
    }
    assert_eq!(post["topic_id"], 42);
    let topic = &log.topic;
    let in_a_row = log.posts.len() - topic.replies_after.last().unwrap_or(&0);
    let faults = [
        (topic.is_slow, SLOW_MODE),
        (
            !(20..=32_000).contains(&raw.chars().count()),
            "Body is limited to 32000 characters",
        ),
        (
            topic.watched_word.is_some_and(|word| raw.contains(word)),
            "Sorry, you can't post the word; it's not allowed.",
        ),
        (
            log.posts.contains(&raw) && !topic.forgets_repeats,
            "Body is too similar to what you recently posted",
        ),
        (
            topic.limits_replies && in_a_row >= MAX_CONSECUTIVE_REPLIES,
            IN_A_ROW,
        ),
    ];
    let errors = Vec::from_iter(
        faults
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, error)| *error),
    );
    if !errors.is_empty() {
        return refuse(422, &errors);
    }
    if topic.needs_approval {
        log.topic.enqueued.push(raw);
        return reply(
            200,
            json!({"action": "enqueued", "success": true, "pending_count": 1}),
        );
    }
    log.posts.push(raw);
    reply(200, json!({"id": log.posts.len(), "topic_id": 42}))
}

pub async fn update(
    State(mock): State<Mock>,
    Path(name): Path<String>,
    headers: HeaderMap,
    Json(edit): Json<Value>,
) -> Response {
    let id: usize = name.strip_suffix(".json").unwrap().parse().unwrap();
    let (raw, mut log) = (edit["post"]["raw"].as_str().unwrap(), mock.log());
    if !is_signed(&headers) || log.topic.write_only {
        refuse(403, &[DENIED])
    } else if edit["post"]["original_text"] != log.posts[id - 1] {
        refuse(409, &["That post was edited by another user."])
    } else if log.topic.is_slow {
        refuse(422, &[SLOW_MODE])
    } else if raw.chars().count() > 32_000 {
        refuse(422, &["Body is limited to 32000 characters"])
    } else {
        log.posts[id - 1] = raw.to_owned();
        reply(200, json!({"post": {"id": id}}))
    }
}

/// The topic is public.
pub async fn last(
    State(mock): State<Mock>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Response {
    assert_eq!(query.as_deref(), Some("include_raw=true"));
    let log = mock.log();
    if is_signed(&headers) && log.topic.write_only {
        return refuse(403, &[DENIED]);
    }
    let mut posts = vec![json!({"id": 1000, "username": "host", "raw": "The first post"})];
    for (raw, id) in log.posts.iter().zip(1..) {
        posts.push(json!({"id": id, "username": "Referee", "raw": raw}));
        if log.topic.replies_after.contains(&id) {
            posts.push(json!({"id": 1000 + id, "username": "envoy", "raw": "Well played"}));
        }
    }
    reply(
        200,
        json!({"closed": false, "post_stream": {"posts": posts}}),
    )
}
