//! One SMTP conversation. It is led step by step, since a refusal means something else at each.

use std::time::Duration;

use lettre::Message;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::DEFAULT_MECHANISMS;
use lettre::transport::smtp::client::{
    AsyncSmtpConnection, Certificate, CertificateStore, TlsParameters,
};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::ClientId;
use tokio::time::timeout;

use super::smtp_url::Security;
use super::{Failure, SmtpUrl};

const TO_CONNECT: Duration = Duration::from_secs(20);
const TO_SEND: Duration = Duration::from_secs(120);
const TO_QUIT: Duration = Duration::from_secs(2);

pub struct Smtp {
    pub(super) url: SmtpUrl,
    /// `None` if TLS is never used.
    tls: Option<TlsParameters>,
}

impl Smtp {
    /// With `authority`, a certificate in PEM, that alone is trusted in place of the system's.
    pub fn new(url: SmtpUrl, authority: Option<&[u8]>) -> Result<Self, Error> {
        let mut tls = TlsParameters::builder(url.host.clone());
        if let Some(pem) = authority {
            tls = tls
                .certificate_store(CertificateStore::None)
                .add_root_certificate(Certificate::from_pem(pem)?);
        }
        let tls = (url.security != Security::None).then(|| tls.build());
        Ok(Self {
            tls: tls.transpose()?,
            url,
        })
    }

    /// Connects and signs in, and sends nothing.
    pub(super) async fn check(&self) -> Result<(), Failure> {
        hang_up(self.connect().await?).await;
        Ok(())
    }

    pub(super) async fn send(&self, message: &Message) -> Result<(), Failure> {
        let mut connection = self.connect().await?;
        let outcome = timeout(TO_SEND, hand_over(&mut connection, message)).await;
        hang_up(connection).await;
        outcome.unwrap_or_else(|_| Err(silence()))
    }

    async fn connect(&self) -> Result<AsyncSmtpConnection, Failure> {
        let greeted = timeout(TO_CONNECT, self.greet()).await;
        greeted.unwrap_or_else(|_| Err(silence()))
    }

    async fn greet(&self) -> Result<AsyncSmtpConnection, Failure> {
        let (url, us) = (&self.url, ClientId::default());
        let implicit = (self.tls.clone()).filter(|_| url.security == Security::Implicit);
        let server = (url.host.as_str(), url.port);
        let mut connection = AsyncSmtpConnection::connect_tokio1(server, None, &us, implicit, None)
            .await
            .map_err(unavailable("cannot be reached"))?;
        let upgrade = match url.security {
            Security::StartTls => true,
            Security::StartTlsIfOffered => connection.can_starttls(),
            Security::Implicit | Security::None => false,
        };
        if let Some(tls) = self.tls.clone().filter(|_| upgrade) {
            (connection.starttls(tls, &us).await).map_err(unavailable("does not give us TLS"))?;
        }
        if let Some(credentials) = &url.credentials {
            (connection.auth(DEFAULT_MECHANISMS, credentials).await)
                .map_err(unavailable("refuses our user and password"))?;
        }
        Ok(connection)
    }
}

async fn hand_over(connection: &mut AsyncSmtpConnection, message: &Message) -> Result<(), Failure> {
    let envelope = message.envelope();
    let from = Mail::new(envelope.from().cloned(), Vec::new());
    (connection.command(from).await).map_err(unavailable("refuses mail from us"))?;
    for to in envelope.to() {
        let recipient = Rcpt::new(to.clone(), Vec::new());
        connection.command(recipient).await.map_err(refused)?;
    }
    connection.command(Data).await.map_err(refused)?;
    let sent = connection.message(&message.formatted()).await;
    sent.map(drop).map_err(refused)
}

/// What has been taken stays taken, however the goodbye goes.
async fn hang_up(mut connection: AsyncSmtpConnection) {
    drop(timeout(TO_QUIT, connection.quit()).await);
}

fn unavailable(what: &'static str) -> impl Fn(Error) -> Failure {
    move |error| Failure::Unavailable {
        what,
        detail: error.to_string(),
    }
}

fn silence() -> Failure {
    Failure::Unavailable {
        what: "does not answer",
        detail: "it timed out".to_owned(),
    }
}

fn refused(error: Error) -> Failure {
    match error.status().map(u16::from) {
        // The server is closing, or wants us to sign in: neither is the recipient's doing.
        None | Some(421 | 530) => unavailable("breaks off")(error),
        Some(code) => Failure::Refused {
            code,
            for_good: error.is_permanent(),
            detail: error.to_string(),
        },
    }
}
