//! A game's connection to a forum, and the queue of what is to be posted there.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::backlog::PostState;
use super::forum_queue::{QueuedPost, json, latest_turn};
use super::resolved_notice::{NoticeReader, ResolvedNotice};
use crate::service::accounts::access::Moderator;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::GameRequest;
use crate::service::game::command::Command;
use crate::service::game::notice::{Notice, StoredNotice};
use crate::service::game::notices::asked;
use crate::service::handles::Forums;
use crate::store::{ForumRecord, GameId, OutboxItem, Tx};

/// Where to post, as the moderator typed it. It holds credentials, so it has no `Debug`.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(tag = "service", rename_all = "snake_case", deny_unknown_fields)]
#[schema(description = "Where to post, and the credentials to do so.")]
pub enum Forum {
    Discord {
        webhook: String,
    },
    Discourse {
        topic: String,
        key: String,
        user: String,
    },
}

/// All that is ever shown of a game's forum.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Connection)]
pub struct ForumConnection {
    /// Such as "a Discord channel".
    pub label: String,
    /// Whether the forum has said that the credentials will never work again.
    pub stopped: bool,
}

/// The next thing to take to one game's forum.
pub struct ForumJob {
    pub outbox_item: OutboxItem,
    pub forum: Forum,
    /// Where the moderator reached this server.
    pub site: String,
    pub payload: ForumPayload,
    /// The people whom the game waits for, unless their names are hidden.
    pub awaited: Vec<AwaitedPlayer>,
}

pub struct AwaitedPlayer {
    pub name: String,
    /// The number by which Discord mentions them, if they have given it.
    pub discord: Option<String>,
}

pub enum ForumPayload {
    Fresh(Box<ResolvedNotice>),
    /// What is left of something that was too long for one post.
    Rest(Vec<String>),
    /// It is no longer true.
    Overtaken,
}

impl Service {
    /// Replaces any forum that the game had, and what was waiting for that one goes to this one.
    /// The caller has checked that this one may be named.
    pub(crate) async fn connect_forum(
        &self,
        moderator: &Moderator,
        forum: &Forum,
        label: String,
        site: &str,
    ) -> Result<()> {
        let record = ForumRecord {
            forum: json(forum),
            label,
            site: site.to_owned(),
            stopped: false,
        };
        self.execute(GameRequest::new(
            moderator.game(),
            Command::ConnectForum(record),
            None,
        ))
        .await
        .map(drop)
    }

    /// Forgets the credentials, and whatever was still to be posted.
    pub(crate) async fn disconnect_forum(&self, moderator: &Moderator) -> Result<()> {
        self.execute(GameRequest::new(
            moderator.game(),
            Command::DisconnectForum,
            None,
        ))
        .await
        .map(drop)
    }
}

impl Forums<'_> {
    pub async fn connection(&self, moderator: &Moderator) -> Result<Option<ForumConnection>> {
        let record = self.store.read().forum(moderator.game()).await?;
        Ok(record.map(|ForumRecord { label, stopped, .. }| ForumConnection { label, stopped }))
    }

    /// The games that have a post due.
    pub async fn due(&self) -> Result<Vec<GameId>> {
        Ok(self.store.read().forums_due(self.clock.now()).await?)
    }

    /// The head of a game's queue, if it is due. Nothing overtakes one that waits to be retried.
    pub async fn next_job(&self, game: &GameId) -> Result<Option<ForumJob>> {
        let mut tx = self.store.begin_read().await?;
        let outbox_item = tx.first_forum_item(game).await?;
        let outbox_item = outbox_item.filter(|outbox_item| outbox_item.due_at <= self.clock.now());
        let (Some(outbox_item), Some(record)) =
            (outbox_item, tx.forum(game).await?.filter(|it| !it.stopped))
        else {
            return Ok(None);
        };
        // The parser's own message could quote a credential into the log.
        let unreadable = |_| Error::damaged(game, "its forum's record is unreadable");
        let payload = match serde_json::from_str(&outbox_item.contents).map_err(unreadable)? {
            QueuedPost::Rest(posts) => ForumPayload::Rest(posts),
            QueuedPost::Notice(id) => (self.public_notice(&mut tx, game, &id).await?)
                .map_or(ForumPayload::Overtaken, |notice| {
                    ForumPayload::Fresh(Box::new(notice))
                }),
        };
        Ok(Some(ForumJob {
            forum: serde_json::from_str(&record.forum).map_err(unreadable)?,
            awaited: self.awaited(&mut tx, game).await?,
            site: record.site,
            outbox_item,
            payload,
        }))
    }

    /// Notes that all but `rest` has been posted, so that no retry repeats it.
    pub async fn keep_rest(&self, outbox_item: &OutboxItem, rest: Vec<String>) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.repack_outbox_item(outbox_item.seq, &json(&QueuedPost::Rest(rest)))
            .await?;
        Ok(tx.commit().await?)
    }

    /// Keeps the first of an outbox item's `posts` for the moderator to see to, and lets the others go on.
    pub async fn set_aside(
        &self,
        outbox_item: &OutboxItem,
        posts: &[String],
        state: PostState,
        cause: &str,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut seq = Some(outbox_item.seq);
        if let [first, rest @ ..] = posts
            && !rest.is_empty()
        {
            seq = tx
                .copy_forum_item(
                    outbox_item.seq,
                    &json(&QueuedPost::Rest(vec![first.clone()])),
                )
                .await?;
            tx.repack_outbox_item(outbox_item.seq, &json(&QueuedPost::Rest(rest.to_vec())))
                .await?;
        }
        if let Some(seq) = seq {
            tx.set_outbox_item_aside(seq, state == PostState::AwaitingApproval, cause)
                .await?;
        }
        Ok(tx.commit().await?)
    }

    /// Has all posts to the forum that `outbox_item` was for wait until it is connected again.
    pub async fn stop(&self, outbox_item: &OutboxItem, cause: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.stop_forum(outbox_item.seq).await?;
        tx.fail_outbox_item(outbox_item.seq, cause, Some(self.clock.now()))
            .await?;
        Ok(tx.commit().await?)
    }

    async fn awaited(&self, tx: &mut Tx, game: &GameId) -> Result<Vec<AwaitedPlayer>> {
        let (loaded, mut awaited) = (self.live.load(self.store, tx, game).await?, Vec::new());
        if !loaded.record.anonymous {
            for (seat, player) in asked(&loaded).awaited {
                awaited.push(AwaitedPlayer {
                    name: loaded.seats[seat.index()].name.clone(),
                    discord: tx.discord_id(player).await?,
                });
            }
        }
        Ok(awaited)
    }

    async fn public_notice(
        &self,
        tx: &mut Tx,
        game: &GameId,
        id: &str,
    ) -> Result<Option<ResolvedNotice>> {
        let stored = match tx.notice(game, None, id).await? {
            Some(StoredNotice {
                notice: Notice::Turn { .. },
                ..
            }) => latest_turn(tx, game)
                .await?
                .filter(|latest| latest.id == id),
            other => other,
        };
        let Some(stored) = stored else {
            return Ok(None);
        };
        NoticeReader::new(self.live.load(self.store, tx, game).await?)
            .resolve(tx, stored)
            .await
    }
}
