//! The background task that sends each game's queued posts to its forum, in order.

use std::time::Duration;

use reqwest::redirect::Policy;
use rustls::RootCertStore;
use tokio::task::JoinSet;

use super::response::PostOutcome;
use super::{ForumClient, Hosts, discord, discourse};
use crate::channels::notice::draw_map;
use crate::engine::drawing::Map;
use crate::paths::PublicUrl;
use crate::render::png::PngRenderer;
use crate::service::{
    Delivery, Error, ForumJob, ForumPayload, GameId, NoticeContent, OutboxItem, ResolvedNotice,
    Result, Service,
};
use crate::tls;

const POLL_EVERY: Duration = Duration::from_secs(3);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// From connecting to the last byte of the answer.
const TIMEOUT: Duration = Duration::from_secs(20);
const GAMES_AT_ONCE: usize = 8;
const USER_AGENT: &str = concat!("Chancery/", env!("CARGO_PKG_VERSION"));

/// Cheap to clone.
#[derive(Clone)]
pub struct ForumWorker {
    service: Service,
    hosts: Hosts,
    public_url: Option<PublicUrl>,
    renderer: PngRenderer,
    http: reqwest::Client,
}

impl ForumWorker {
    /// Fails if hosts are listed and the system has no certificates to check them by.
    pub fn new(
        service: Service,
        hosts: Hosts,
        public_url: Option<PublicUrl>,
        renderer: PngRenderer,
    ) -> anyhow::Result<Self> {
        let tls = if hosts.is_empty() {
            tls::client()?
                .with_root_certificates(RootCertStore::empty())
                .with_no_client_auth()
        } else {
            tls::system_client()?
        };
        // A redirect or a proxy would take credentials to a host that is not listed.
        let http = reqwest::Client::builder()
            .tls_backend_preconfigured(tls)
            .redirect(Policy::none())
            .no_proxy()
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(TIMEOUT)
            .user_agent(USER_AGENT)
            .build()?;
        Ok(Self {
            service,
            hosts,
            public_url,
            renderer,
            http,
        })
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
        let target = match ForumClient::new(&job.forum, &self.hosts) {
            Ok(target) => target,
            Err(error) => {
                return self
                    .record(outbox_item, PostOutcome::delayed(error.to_string()), &[])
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
                (discord::posts(&news, &site), map_of(&news))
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
                hook.post(&self.http, &site, post, map).await
            }
            ForumClient::Discourse(topic) => {
                topic.post(&self.http, post, outbox_item.attempts > 0).await
            }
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
