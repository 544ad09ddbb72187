//! Posts a game's news to a Discord channel or a Discourse topic (`docs/feeds-and-forums.md`).
//! Calls the service's forum queue, `render` and the forums' HTTP APIs.
//!
//! [`Hosts`] is the allowlist. The [`ForumWorker`] takes jobs from the queue, and `discord` and
//! `discourse` are the two API clients. No message made here holds a credential.

mod discord;
mod discourse;
mod hosts;
mod response;
mod worker;

pub use hosts::{DEFAULT_HOSTS, Hosts};
pub use worker::ForumWorker;

use url::Url;

use crate::paths::PublicUrl;
use crate::service::{Forum, Moderator, Result, Service};
use discord::Webhook;
use discourse::DiscourseTopic;

/// A forum that the server may post to. There is no other way to an address.
enum ForumClient {
    Discord(Webhook),
    Discourse(DiscourseTopic),
}

impl ForumClient {
    fn url(&self) -> &Url {
        match self {
            Self::Discord(hook) => hook.url(),
            Self::Discourse(topic) => topic.url(),
        }
    }

    fn new(forum: &Forum, hosts: &Hosts) -> Result<Self> {
        match forum {
            Forum::Discord { webhook } => Webhook::new(&hosts.admit(webhook)?).map(Self::Discord),
            Forum::Discourse { topic, key, user } => {
                DiscourseTopic::new(&hosts.admit(topic)?, key, user).map(Self::Discourse)
            }
        }
    }
}

/// Connects the moderator's game to a forum, if its host is listed. Nothing is sent yet.
pub(crate) async fn connect(
    service: &Service,
    hosts: &Hosts,
    moderator: &Moderator,
    forum: &Forum,
    site: &PublicUrl,
) -> Result<()> {
    let label = match ForumClient::new(forum, hosts)? {
        ForumClient::Discord(_) => "a Discord channel".to_owned(),
        ForumClient::Discourse(topic) => format!("a Discourse topic on {}", topic.host()),
    };
    service
        .connect_forum(moderator, forum, label, site.as_str())
        .await
}
