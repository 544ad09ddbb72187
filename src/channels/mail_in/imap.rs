//! Polls an IMAP mailbox. A mail without the `\Seen` flag has yet to be handled.

mod session;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use async_imap::Client;
use async_imap::error::Error;
use async_imap::imap_proto::{Response, Status};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::imap_url::{ImapSecurity, ImapUrl};
use super::receive::reject_too_large;
use super::{MAX_MAIL_BYTES, MailOutcome, receive};
use crate::service::{self, Service};
use session::{ImapRefusal, ImapSession, ImapStream, with_timeout, words};

/// Enough of a mail to say whose it is.
const BEGINNING_BYTES: usize = 64 * 1024;

pub struct ImapMailbox {
    url: ImapUrl,
    trust: Option<Arc<rustls::ClientConfig>>,
}

impl ImapMailbox {
    pub fn new(url: ImapUrl) -> Self {
        Self { url, trust: None }
    }

    /// Trusts other certificates than the system's.
    #[must_use]
    pub fn trusting(mut self, trust: rustls::ClientConfig) -> Self {
        self.trust = Some(Arc::new(trust));
        self
    }

    /// Signs in, opens the folder and searches it, to show that the settings are right.
    pub async fn check(&self) -> anyhow::Result<()> {
        let mut session = self.open().await?;
        session.unseen().await?;
        session.close().await
    }

    /// Collects for ever. Trouble is logged when it begins, when it changes and when it ends.
    pub(crate) async fn keep_collecting(&self, service: Service, interval: Duration) {
        let mut known = None;
        loop {
            let trouble = self.collect(&service).await.err();
            let trouble = trouble.map(|error| format!("{error:#}"));
            match &trouble {
                _ if trouble == known => {}
                Some(error) => tracing::error!("CHANCERY_IMAP_URL: {error}"),
                None => tracing::info!("the IMAP mailbox answers again"),
            }
            known = trouble;
            tokio::time::sleep(interval).await;
        }
    }

    /// Deals with each unseen mail, the oldest first. One that the server will not hand over is an
    /// error, but only once the others have been dealt with.
    pub async fn collect(&self, service: &Service) -> anyhow::Result<Vec<MailOutcome>> {
        let mut session = self.open().await?;
        let (mut outcomes, mut refusal) = (Vec::new(), None);
        for uid in session.unseen().await? {
            match collect_one(&mut session, service, uid).await {
                Ok(outcome) => outcomes.extend(outcome),
                Err(error) if error.is::<ImapRefusal>() => refusal = refusal.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        let closed = session.close().await;
        refusal.map_or(closed, Err).map(|()| outcomes)
    }

    async fn open(&self) -> anyhow::Result<ImapSession> {
        let url = &self.url;
        let client = (with_timeout(self.connect()).await)
            .with_context(|| format!("cannot connect to {}:{}", url.host, url.port))?;
        let login = async {
            let session = client.login(&url.user, &url.password).await;
            // A server that cannot read a command may repeat it.
            session.map_err(|(why, _)| {
                anyhow!(in_plain_words(why).to_string().replace(&url.password, "…"))
            })
        };
        let mut session = (with_timeout(login).await)
            .map(ImapSession)
            .with_context(|| format!("cannot sign in to {} as {}", url.host, url.user))?;
        (session.select(&url.folder).await)
            .with_context(|| format!("cannot open the folder {}", url.folder))?;
        Ok(session)
    }

    async fn connect(&self) -> anyhow::Result<Client<Box<dyn ImapStream>>> {
        let wire = Box::new(TcpStream::connect((self.url.host.as_str(), self.url.port)).await?);
        match self.url.security {
            ImapSecurity::Plain => greeted(wire).await,
            ImapSecurity::Tls => greeted(self.encrypt(wire).await?).await,
            ImapSecurity::StartTls => {
                let mut client = greeted(wire).await?;
                (client.run_command_and_check_ok("STARTTLS", None).await)
                    .map_err(in_plain_words)
                    .context("the server refused STARTTLS")?;
                Ok(Client::new(self.encrypt(client.into_inner()).await?))
            }
        }
    }

    async fn encrypt(&self, wire: Box<dyn ImapStream>) -> anyhow::Result<Box<dyn ImapStream>> {
        let trust = match &self.trust {
            Some(trust) => Arc::clone(trust),
            None => Arc::new(crate::tls::system_client()?),
        };
        let name = self.url.host.clone().try_into()?;
        let wire = TlsConnector::from(trust).connect(name, wire).await;
        Ok(Box::new(wire.context("TLS failed")?))
    }
}

/// A mail is marked as seen only once it has been dealt with.
async fn collect_one(
    session: &mut ImapSession,
    service: &Service,
    uid: u32,
) -> anyhow::Result<Option<MailOutcome>> {
    let Some(size) = session.size(uid).await? else {
        return Ok(None);
    };
    let too_large = size > MAX_MAIL_BYTES;
    let received = match session
        .mail(uid, too_large.then_some(BEGINNING_BYTES))
        .await?
    {
        None => return Ok(None),
        Some(beginning) if too_large => reject_too_large(service, &beginning).await,
        Some(raw) => receive(service, &raw, None).await,
    };
    match received {
        Ok(outcome) => {
            tracing::info!(uid, "{outcome}");
            session.mark_seen(uid).await?;
            Ok(Some(outcome))
        }
        // One damaged game must not hold up the mail of the others.
        Err(damaged @ service::Error::Damaged { .. }) => {
            damaged.log();
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}

async fn greeted(wire: Box<dyn ImapStream>) -> anyhow::Result<Client<Box<dyn ImapStream>>> {
    let mut client = Client::new(wire);
    let greeting = client.read_response().await.ok().flatten();
    match greeting.as_ref().map(|line| line.parsed()) {
        Some(Response::Data {
            status: Status::Ok | Status::PreAuth,
            ..
        }) => Ok(client),
        Some(Response::Data { status, outcome }) => {
            bail!("it greets with {}", words(status, outcome))
        }
        _ => bail!("it does not greet as an IMAP server does"),
    }
}

/// The library calls a `NO` "no response".
fn in_plain_words(error: Error) -> anyhow::Error {
    match error {
        Error::No(text) => anyhow!("the server answers NO ({text})"),
        Error::Bad(text) => anyhow!("the server answers BAD ({text})"),
        other => other.into(),
    }
}
