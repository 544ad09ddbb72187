//! A Discourse topic's latest posts, to find out whether ours is there or can be appended to one.

use serde::Deserialize;

/// From `GET /t/ID/last.json?include_raw=true`.
#[derive(Deserialize)]
pub struct LatestPosts {
    post_stream: PostStream,
    #[serde(default)]
    closed: bool,
}

#[derive(Deserialize)]
struct PostStream {
    posts: Vec<TopicPost>,
}

#[derive(Deserialize)]
pub struct TopicPost {
    pub id: u64,
    username: Option<String>,
    /// A hidden post has none.
    raw: Option<String>,
}

impl TopicPost {
    pub fn raw(&self) -> &str {
        self.raw.as_deref().unwrap_or_default()
    }

    fn is_by(&self, user: &str) -> bool {
        let name = self.username.as_deref();
        name.is_some_and(|name| name.to_lowercase() == user.to_lowercase())
    }
}

impl LatestPosts {
    /// Whether `text` arrived on a try whose answer was lost.
    pub fn has(&self, user: &str, text: &str) -> bool {
        let latest = self.post_stream.posts.iter().rfind(|post| post.is_by(user));
        latest.is_some_and(|post| words(post.raw()).ends_with(&words(text)))
    }

    /// The post that more can be added to. An earlier one would not be seen, and a topic that has
    /// been closed is to get no more.
    pub fn last_if_by(&self, user: &str) -> Option<&TopicPost> {
        let last = self.post_stream.posts.last();
        last.filter(|post| post.is_by(user) && post.raw.is_some() && !self.closed)
    }
}

/// Discourse changes a post's spaces, and the address of a picture once it has copied it.
fn words(raw: &str) -> Vec<&str> {
    let lines = raw.lines().filter(|line| !line.starts_with("[!["));
    lines.flat_map(str::split_whitespace).collect()
}
