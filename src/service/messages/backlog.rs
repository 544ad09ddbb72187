//! The forum posts that are waiting or were refused, which the moderator can retry or dismiss.

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::{Digest, list};
use crate::service::accounts::access::Moderator;
use crate::service::error::Result;
use crate::service::handles::Forums;
use crate::store::{ForumItem, GameId, Tx};

const STOPPED: &str = "The forum no longer takes this game’s posts. Connect it again.";
const MOST_NAMED: usize = 3;

/// In the order that it was queued.
pub struct Backlog {
    pub posts: Vec<Unposted>,
    stopped: bool,
}

/// A report or a notice, or a part of one, that is not in the forum.
#[derive(Serialize, ToSchema)]
pub struct Unposted {
    /// Not the outbox item's number, which would count other people's letters.
    #[serde(skip)]
    pub id: String,
    /// Such as "Report 3".
    pub subject: String,
    pub state: PostState,
    /// What the forum last said of it.
    pub cause: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PostState {
    /// It is tried until it gets through, and later ones wait behind it.
    Waiting,
    /// The forum has it, and shows it only if its staff approve.
    AwaitingApproval,
    /// The forum will not take this text.
    Refused,
}

impl PostState {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Waiting => "Waiting to be posted",
            Self::AwaitingApproval => "Waiting for the forum’s approval",
            Self::Refused => "Refused by the forum",
        }
    }
}

impl Backlog {
    pub(in crate::service) async fn read(tx: &mut Tx, game: &GameId) -> Result<Self> {
        let posts = tx
            .forum_items(game)
            .await?
            .into_iter()
            .map(|outbox_item| Unposted {
                id: id_of(&outbox_item),
                state: match (outbox_item.due_at, outbox_item.enqueued) {
                    (Some(_), _) => PostState::Waiting,
                    (None, true) => PostState::AwaitingApproval,
                    (None, false) => PostState::Refused,
                },
                subject: outbox_item.subject.unwrap_or_else(|| "A post".to_owned()),
                cause: outbox_item.cause,
            });
        Ok(Self {
            posts: posts.collect(),
            stopped: tx.forum(game).await?.is_some_and(|forum| forum.stopped),
        })
    }

    /// The latest trouble. `None` while posts are merely on their way.
    pub fn failure(&self) -> Option<&str> {
        let latest = self.posts.iter().rev().find_map(|it| it.cause.as_deref());
        latest.or(self.stopped.then_some(STOPPED))
    }

    /// Such as "Waiting to be posted: Report 3 and Report 4."
    pub fn summary(&self) -> String {
        let states = [
            PostState::Waiting,
            PostState::AwaitingApproval,
            PostState::Refused,
        ];
        let sentences = states.into_iter().filter_map(|state| {
            let posts = self.posts.iter().filter(|post| post.state == state);
            let mut names = Vec::from_iter(posts.map(|post| post.subject.clone()));
            names.dedup();
            if names.len() > MOST_NAMED + 1 {
                let more = names.split_off(MOST_NAMED).len();
                names.push(format!("{more} more"));
            }
            (!names.is_empty()).then(|| format!("{}: {}.", state.in_words(), list(names, "and")))
        });
        Vec::from_iter(sentences).join(" ")
    }
}

impl Forums<'_> {
    pub async fn backlog(&self, moderator: &Moderator) -> Result<Backlog> {
        Backlog::read(&mut self.store.read(), moderator.game()).await
    }

    /// Has a post tried at once. This and the next do nothing if the post has gone meanwhile.
    pub async fn retry_post(&self, moderator: &Moderator, id: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        if let Some(seq) = find(&mut tx, moderator.game(), id).await? {
            tx.retry_outbox_item(seq, self.clock.now()).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn dismiss_post(&self, moderator: &Moderator, id: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        if let Some(seq) = find(&mut tx, moderator.game(), id).await? {
            tx.remove_outbox_item(seq).await?;
        }
        Ok(tx.commit().await?)
    }
}

fn id_of(outbox_item: &ForumItem) -> String {
    Digest::of(&outbox_item.contents).to_string()
}

async fn find(tx: &mut Tx, game: &GameId, id: &str) -> Result<Option<i64>> {
    let mut outbox_items = tx.forum_items(game).await?.into_iter();
    Ok(outbox_items.find(|it| id_of(it) == id).map(|it| it.seq))
}
