//! The SMTP client. It sends each command itself, since a rejection means something else at each.

use std::error::Error as _;
use std::time::Duration;

use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::DEFAULT_MECHANISMS;
use lettre::transport::smtp::client::{
    AsyncSmtpConnection, Certificate, CertificateStore, TlsParameters,
};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use tokio::time::timeout;

use super::encoded::EncodedMail;
use super::rejection::{RejectionCause, SmtpStage};
use super::smtp_url::SmtpSecurity;
use super::{EhloName, SendError, SmtpUrl};
use crate::service::mail::MailToken;

const TO_CONNECT: Duration = Duration::from_secs(20);
const TO_SEND: Duration = Duration::from_secs(120);
const TO_QUIT: Duration = Duration::from_secs(2);
const MOST_QUOTED_CHARS: usize = 1000;

pub struct Smtp {
    pub(super) url: SmtpUrl,
    /// `None` if TLS is never used.
    tls: Option<TlsParameters>,
    hello: EhloName,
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
        let tls = (url.security != SmtpSecurity::None).then(|| tls.build());
        Ok(Self {
            tls: tls.transpose()?,
            url,
            hello: EhloName::default(),
        })
    }

    #[must_use]
    pub(crate) fn greeting_as(self, hello: EhloName) -> Self {
        Self { hello, ..self }
    }

    /// Connects and signs in, and sends nothing.
    pub(super) async fn check(&self) -> Result<(), SendError> {
        hang_up(self.connect().await?).await;
        Ok(())
    }

    pub(super) async fn send(&self, mail: &EncodedMail) -> Result<(), SendError> {
        let mut connection = self.connect().await?;
        let outcome = timeout(TO_SEND, hand_over(&mut connection, mail)).await;
        hang_up(connection).await;
        outcome.unwrap_or_else(|_| Err(silence()))
    }

    async fn connect(&self) -> Result<AsyncSmtpConnection, SendError> {
        let greeted = timeout(TO_CONNECT, self.greet()).await;
        greeted.unwrap_or_else(|_| Err(silence()))
    }

    async fn greet(&self) -> Result<AsyncSmtpConnection, SendError> {
        let (url, us) = (&self.url, &self.hello.0);
        let implicit = (self.tls.clone()).filter(|_| url.security == SmtpSecurity::Implicit);
        let server = (url.host.as_str(), url.port);
        let mut connection = AsyncSmtpConnection::connect_tokio1(server, None, us, implicit, None)
            .await
            .map_err(unavailable("cannot be reached"))?;
        let upgrade = match url.security {
            SmtpSecurity::StartTls => true,
            SmtpSecurity::StartTlsIfOffered => connection.can_starttls(),
            SmtpSecurity::Implicit | SmtpSecurity::None => false,
        };
        if let Some(tls) = self.tls.clone().filter(|_| upgrade) {
            (connection.starttls(tls, us).await).map_err(unavailable("does not give us TLS"))?;
        }
        if let Some(credentials) = &url.credentials {
            (connection.auth(DEFAULT_MECHANISMS, credentials).await)
                .map_err(unavailable("refuses our user and password"))?;
        }
        Ok(connection)
    }
}

async fn hand_over(
    connection: &mut AsyncSmtpConnection,
    mail: &EncodedMail,
) -> Result<(), SendError> {
    let from = Mail::new(mail.envelope.from().cloned(), Vec::new());
    (connection.command(from).await).map_err(unavailable("refuses mail from us"))?;
    for to in mail.envelope.to() {
        let recipient = Rcpt::new(to.clone(), Vec::new());
        (connection.command(recipient).await).map_err(refused(SmtpStage::Recipient, mail))?;
    }
    (connection.command(Data).await).map_err(refused(SmtpStage::Message, mail))?;
    let sent = connection.message(mail.text.as_bytes()).await;
    sent.map(drop).map_err(refused(SmtpStage::Message, mail))
}

/// What has been taken stays taken, however the goodbye goes.
async fn hang_up(mut connection: AsyncSmtpConnection) {
    drop(timeout(TO_QUIT, connection.quit()).await);
}

fn unavailable(what: &'static str) -> impl Fn(Error) -> SendError {
    move |error| SendError::Unavailable {
        what,
        detail: error.to_string(),
    }
}

fn silence() -> SendError {
    SendError::Unavailable {
        what: "does not answer",
        detail: "it timed out".to_owned(),
    }
}

fn refused(step: SmtpStage, mail: &EncodedMail) -> impl Fn(Error) -> SendError {
    move |error| {
        let Some(code) = error.status().map(u16::from) else {
            return unavailable("breaks off")(error);
        };
        let text = error.source().map(ToString::to_string).unwrap_or_default();
        let detail = format!("{code} {}", for_the_log(&text, mail));
        match RejectionCause::of(step, code, &text) {
            RejectionCause::Server => SendError::Unavailable {
                what: "takes no mail from us for now",
                detail,
            },
            RejectionCause::Sender => SendError::Rejected { code, detail },
            RejectionCause::Recipient => SendError::Refused {
                code,
                for_good: error.is_permanent(),
                detail,
            },
        }
    }
}

/// A server's words on one line, without the recipient or a token, which it may repeat.
fn for_the_log(text: &str, mail: &EncodedMail) -> String {
    let recipients = Vec::from_iter(
        mail.envelope
            .to()
            .iter()
            .map(|to| to.to_string().to_lowercase()),
    );
    let text = MailToken::strip_from(text).replace(char::is_control, " ");
    let words = text.split_whitespace().map(|word| {
        let names_one = recipients.iter().any(|to| word.to_lowercase().contains(to));
        if names_one { "<…>" } else { word }
    });
    format!("{:.MOST_QUOTED_CHARS$}", Vec::from_iter(words).join(" "))
}
