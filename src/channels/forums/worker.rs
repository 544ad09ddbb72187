//! The background task that sends each game's queued posts to its forum, in order.

use std::time::Duration;

use tokio::task::JoinSet;

use super::response::PostOutcome;
use super::{ForumClient, Hosts, discord, discourse};
use crate::channels::http::Http;
use crate::channels::notice::draw_map;
use crate::engine::drawing::Map;
use crate::paths::PublicUrl;
use crate::render::png::PngRenderer;
use crate::service::{
    Delivery, Error, ForumJob, ForumPayload, GameId, NoticeContent, OutboxItem, ResolvedNotice,
    Result, Service,
};

const POLL_EVERY: Duration = Duration::from_secs(3);

const GAMES_AT_ONCE: usize = 8;

/// Cheap to clone.
#[derive(Clone)]
pub struct ForumWorker {
    service: Service,
    hosts: Hosts,
    public_url: Option<PublicUrl>,
    renderer: PngRenderer,
    http: Http,
}

impl ForumWorker {
    pub fn new(
        service: Service,
        hosts: Hosts,
        public_url: Option<PublicUrl>,
        renderer: PngRenderer,
    ) -> Self {
        Self {
            service,
            hosts,
            public_url,
            renderer,
            http: Http::default(),
        }
    }

    pub fn hosts(&self) -> &Hosts {
        &self.hosts
    }

    /// Asks each listed host for its front page. Any answer will do.
    pub async fn reach_hosts(&self) -> std::result::Result<(), String> {
        for url in self.hosts.front_pages() {
            let answer = self.http.client_for(&url)?.head(url.clone()).send().await;
            answer.map_err(|error| {
                format!(
                    "{url} does not answer: {:#}.",
                    anyhow::Error::from(error.without_url())
                )
            })?;
        }
        Ok(())
    }

    /// Delivers for as long as the server runs.
    pub async fn run(self) {
        loop {
            self.deliver().await.unwrap_or_else(|error| error.log());
            tokio::time::sleep(POLL_EVERY).await;
        }
    }

    /// Posts everything that is due.
    pub async fn deliver(&self) -> Result<()> {
        let mut rounds = JoinSet::new();
        for game in self.service.forums().due().await? {
            if rounds.len() == GAMES_AT_ONCE {
                rounds.join_next().await;
            }
            let worker = self.clone();
            rounds.spawn(async move {
                worker
                    .round(&game)
                    .await
                    .unwrap_or_else(|error| error.log())
            });
        }
        while rounds.join_next().await.is_some() {}
        Ok(())
    }

    /// The forum is read afresh for each post, so disconnecting stops a report halfway.
    async fn round(&self, game: &GameId) -> Result<()> {
        while let Some(job) = self.service.forums().next_job(game).await? {
            self.post_one(game, job).await?;
        }
        Ok(())
    }

    /// Makes one post, and records what came of it.
    async fn post_one(&self, game: &GameId, job: ForumJob) -> Result<()> {
        let outbox_item = job.outbox_item;
        let reached = ForumClient::new(&job.forum, &self.hosts).map_err(|error| error.to_string());
        let (http, target) =
            match reached.and_then(|target| Ok((self.http.client_for(target.url())?, target))) {
                Ok(both) => both,
                Err(cause) => {
                    return self
                        .record(outbox_item, PostOutcome::delayed(cause), &[])
                        .await;
                }
            };
        let site = self.public_url.clone().or_else(|| job.site.parse().ok());
        let site = site.ok_or_else(|| Error::Damaged {
            game: game.clone(),
            cause: "its forum's record has no address for links".to_owned(),
        })?;
        let (posts, map) = match (job.payload, &target) {
            (ForumPayload::Overtaken, _) => (Vec::new(), None),
            (ForumPayload::Rest(posts), _) => (posts, None),
            (ForumPayload::Fresh(news), ForumClient::Discord(_)) => {
                (discord::posts(&news, &job.awaited, &site), map_of(&news))
            }
            // A topic takes few replies in a row, and has each deal in its report.
            (ForumPayload::Fresh(news), ForumClient::Discourse(_))
                if matches!(news.content, NoticeContent::Deal) =>
            {
                (Vec::new(), None)
            }
            (ForumPayload::Fresh(news), ForumClient::Discourse(_)) => {
                (discourse::posts(&news, &site), None)
            }
        };
        let Some(post) = posts.first() else {
            return self.settle(outbox_item, Delivery::Dropped).await;
        };
        let (Ok(outcome) | Err(outcome)) = match &target {
            ForumClient::Discord(hook) => {
                let map = draw_map(&self.renderer, map).await;
                hook.post(http, &site, (post, &job.awaited), map).await
            }
            ForumClient::Discourse(topic) => topic.post(http, post, outbox_item.attempts > 0).await,
        };
        self.record(outbox_item, outcome, &posts).await
    }

    /// The outcome is that of the first of `posts`.
    async fn record(
        &self,
        outbox_item: OutboxItem,
        outcome: PostOutcome,
        posts: &[String],
    ) -> Result<()> {
        match outcome {
            PostOutcome::Delayed { cause, wait } => {
                self.settle(outbox_item, Delivery::Delayed { cause, wait })
                    .await
            }
            PostOutcome::SetAside { state, cause } => {
                self.service
                    .forums()
                    .set_aside(&outbox_item, posts, state, &cause)
                    .await
            }
            PostOutcome::Revoked { cause } => {
                self.service.forums().stop(&outbox_item, &cause).await
            }
            PostOutcome::Posted { pause } => {
                match posts {
                    [] | [_] => self.settle(outbox_item, Delivery::Sent).await?,
                    [_, rest @ ..] => {
                        self.service
                            .forums()
                            .keep_rest(&outbox_item, rest.to_vec())
                            .await?
                    }
                }
                tokio::time::sleep(pause).await;
                Ok(())
            }
        }
    }

    async fn settle(&self, outbox_item: OutboxItem, delivery: Delivery) -> Result<()> {
        self.service
            .outbox()
            .settle(&[outbox_item], &delivery)
            .await
    }
}

fn map_of(notice: &ResolvedNotice) -> Option<String> {
    match &notice.content {
        NoticeContent::Report(report) => report.view.map().map(Map::standalone),
        _ => None,
    }
}
