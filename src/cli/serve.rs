//! `chancery serve`: runs the server until it is told to stop.

use std::io::IsTerminal;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tracing_subscriber::EnvFilter;

use super::{Exit, say};
use crate::channels::checks::Checks;
use crate::channels::forums;
use crate::channels::mail_out::Transport;
use crate::channels::push::PushWorker;
use crate::paths::PublicUrl;
use crate::render::png::PngRenderer;
use crate::service::Service;
use crate::web::{self, App};

#[derive(clap::Args)]
pub struct Listen {
    /// The address and port that the server listens on
    #[arg(long = "listen", env = "CHANCERY_LISTEN", value_name = "ADDR")]
    #[arg(default_value = "127.0.0.1:8080")]
    pub address: String,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    data: super::data::DataFolder,
    /// The address that players use, such as https://games.example.org
    #[arg(long, env = "CHANCERY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The hosts that games may post to, such as discord.com,forum.example.org
    #[arg(long, env = "CHANCERY_FORUM_HOSTS", value_name = "HOSTS")]
    #[arg(default_value = forums::DEFAULT_HOSTS)]
    forum_hosts: forums::Hosts,
    /// Push services besides the browsers' own, such as push.example.org
    #[arg(long, env = "CHANCERY_PUSH_HOSTS", value_name = "HOSTS")]
    push_hosts: Option<forums::Hosts>,
    #[command(flatten)]
    mail: super::mail::MailArgs,
    #[command(flatten)]
    imap: super::imap::Args,
    #[command(flatten)]
    limits: super::limits::LimitArgs,
    #[command(flatten)]
    backups: super::backup::DailyBackupArgs,
}

#[tokio::main]
pub async fn run(args: Args) -> anyhow::Result<Exit> {
    start_logging();
    let mailbox = args.imap.mailbox()?;
    let wanted = &args.listen.address;
    let listener = TcpListener::bind(wanted).await;
    let listener = listener.with_context(|| format!("cannot listen on {wanted}"))?;
    let _lock = args.data.lock()?;
    let daily = args.backups.daily(&args.data)?;
    let address: SocketAddr = listener.local_addr()?;
    let site = (args.public_url.clone()).unwrap_or_else(|| address.into());
    let renderer = PngRenderer::default();
    let worker = args
        .mail
        .worker(&args.data.folder, site, renderer.clone())?;
    let backups = daily.as_ref().map(|daily| daily.folder.as_path());
    let mut service = args
        .limits
        .apply_to(args.data.open_to_serve(backups).await?);
    if let Transport::Folder(_) = worker.transport {
        service = service.without_mail_server();
    }

    let checks = Arc::new(Checks {
        mail: Some(Arc::new(worker)),
        mailbox: mailbox.map(Arc::new),
        forums: forums::ForumWorker::new(
            service.clone(),
            args.forum_hosts,
            args.public_url.clone(),
            renderer.clone(),
        ),
        push: PushWorker::new(service.clone(), args.push_hosts.unwrap_or_default()),
        backups: daily.map(Arc::new),
    });
    let app = App {
        service: service.clone(),
        public_url: args.public_url,
        renderer,
        checks: Arc::clone(&checks),
        admission: args.limits.admission(),
    };
    let stop = stop_signal()?;
    let limited = service.set_storage_limits(args.limits.storage()).await;
    limited.map_err(|error| anyhow!(error.for_operator()))?;
    (service.recover().await).map_err(|error| anyhow!(error.for_operator()))?;
    let mut tasks = background_tasks(&service, &checks, args.imap.interval());
    say(format!("Chancery is serving on http://{address}"))?;
    web::serve(listener, app, stop).await;
    tasks.shutdown().await;
    service.close().await;
    Ok(Exit::Success)
}

fn background_tasks(service: &Service, workers: &Checks, imap_interval: Duration) -> JoinSet<()> {
    let mut tasks = JoinSet::new();
    tasks.spawn(service.clone().run_deadlines());
    let purging = service.clone();
    tasks.spawn(async move { purging.purger().run().await });
    tasks.spawn(workers.forums.clone().run());
    tasks.spawn(workers.push.clone().run());
    if let Some(mail) = workers.mail.clone() {
        let service = service.clone();
        tasks.spawn(async move { mail.run(service).await });
    }
    if let Some(mailbox) = workers.mailbox.clone() {
        let service = service.clone();
        tasks.spawn(async move { mailbox.keep_collecting(service, imap_interval).await });
    }
    if let Some(daily) = workers.backups.clone() {
        tasks.spawn(async move { daily.run().await });
    }
    tasks
}

fn start_logging() {
    let filter =
        EnvFilter::try_from_env("CHANCERY_LOG").unwrap_or_else(|_| "warn,chancery=info".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_ansi(std::io::stderr().is_terminal())
        .with_writer(std::io::stderr)
        .init();
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
