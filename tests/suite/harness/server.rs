//! A server in the test's own process, on a temporary database.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use chancery::channels::checks::Checks;
use chancery::channels::forums::ForumWorker;
use chancery::channels::push::PushWorker;
use chancery::render::png::PngRenderer;
use chancery::service::{Clock, DATABASE, LimitedAction, Service};
use chancery::web::{self, Admission, App, Limits};
use jiff::SignedDuration;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::{Client, Database};

/// A server within the test's own process. It derefs to a client with no token.
///
/// Nothing runs in the background: time passes when the test says so.
pub struct Server {
    pub service: Service,
    pub clock: Clock,
    /// Workers share it, since a map is slow to draw.
    pub renderer: PngRenderer,
    pub checks: Arc<Checks>,
    stranger: Client,
    folder: TempDir,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<()>,
}

/// What an operator can set. By default there are no rate limits.
#[derive(Default)]
pub struct Settings {
    pub forum_hosts: String,
    pub push_hosts: String,
    pub proxies: &'static str,
    pub host_key: &'static str,
    pub rates: Option<fn(LimitedAction) -> u32>,
    pub limits: Limits,
}

impl Server {
    pub async fn start() -> Self {
        Self::posting_to("").await
    }

    /// A server whose operator has listed these forum hosts.
    pub async fn posting_to(forum_hosts: &str) -> Self {
        Self::with(Settings {
            forum_hosts: forum_hosts.to_owned(),
            ..Settings::default()
        })
        .await
    }

    pub async fn with(settings: Settings) -> Self {
        let folder = TempDir::new().unwrap();
        let clock = Clock::default();
        let service = Service::open(folder.path(), clock.clone()).await.unwrap();
        let mut service = service.with_host_key(settings.host_key);
        if let Some(most) = settings.rates {
            service = service.with_rates(most);
        }
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let stranger = Client::new(format!("http://{}", listener.local_addr().unwrap()));
        let renderer = PngRenderer::default();
        let forums = ForumWorker::new(
            service.clone(),
            settings.forum_hosts.parse().unwrap(),
            None,
            renderer.clone(),
        );
        let push = PushWorker::new(service.clone(), settings.push_hosts.parse().unwrap());
        let checks = Arc::new(Checks::of(forums, push));
        let app = App {
            service: service.clone(),
            public_url: None,
            renderer: renderer.clone(),
            checks: Arc::clone(&checks),
            admission: Admission::new(settings.limits, settings.proxies.parse().unwrap()),
        };
        let (stop, stopped) = oneshot::channel();
        let serving = tokio::spawn(web::serve(listener, app, async {
            if stopped.await.is_err() {
                std::future::pending().await
            }
        }));
        Self {
            service,
            clock,
            renderer,
            checks,
            stranger,
            folder,
            stop,
            serving,
        }
    }

    /// Tells it to stop, and waits until it has.
    pub async fn stop(self) {
        self.stop.send(()).unwrap();
        self.serving.await.unwrap();
    }

    /// Moves the clock on, and does whatever has fallen due.
    pub async fn wait(&self, duration: SignedDuration) {
        self.clock.advance(duration);
        self.service.tick().await.unwrap();
    }

    /// A connection of the test's own, to look into the database or to damage it.
    pub fn database(&self) -> Database {
        Database::open(self.folder().join(DATABASE))
    }

    /// The one number that a query gives.
    pub fn count(&self, sql: &str) -> u32 {
        self.database().value(sql)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.stranger
    }
}
