//! A server's worker, sending to a mail server of the test's own.

use chancery::channels::mail_out::{MailSender, MailWorker, Smtp, Transport};
use chancery::service::mail::MailToken;
use chancery::service::{Clock, Service};
use jiff::SignedDuration;
use mail_parser::{Message, MessageParser};
use serde_json::{Value, json};

use super::{Server, SmtpServer, Table, Tls};

pub struct Mailer {
    pub smtp: SmtpServer,
    pub worker: MailWorker,
    service: Service,
    clock: Clock,
}

/// A mail as the mail server got it.
#[derive(Clone, Debug)]
pub struct ReceivedMail {
    /// From the envelope.
    pub to: String,
    pub raw: String,
}

impl Mailer {
    pub async fn of(server: &Server) -> Self {
        let smtp = SmtpServer::start(Tls::None).await;
        let worker = MailWorker {
            transport: Transport::Smtp(Smtp::new(smtp.url().parse().unwrap(), None).unwrap()),
            sender: MailSender::parse("games@chancery.example").unwrap(),
            site: server.base.parse().unwrap(),
            renderer: server.renderer.clone(),
        };
        Self {
            smtp,
            worker,
            service: server.service.clone(),
            clock: server.clock.clone(),
        }
    }

    /// Lets notices gather for two seconds, and returns the mail that then goes.
    pub async fn deliver(&self) -> Vec<ReceivedMail> {
        self.clock.advance(SignedDuration::from_secs(2));
        self.worker.deliver_due(&self.service).await.unwrap();
        self.smtp.take()
    }

    /// A game whose people have confirmed `SEAT@players.example`. Their first turn is yet to go.
    pub async fn table(&self, server: &Server, extra: Value) -> Table {
        let mut table = Table::hosted(server, extra).await;
        for (seat, code) in table.invitations.clone() {
            let email = format!("{seat}@players.example");
            let body = json!({"name": format!("Envoy of {seat}"), "email": email});
            table.join(&code, body).await;
        }
        for confirmation in self.deliver().await {
            self.service
                .mailboxes()
                .confirm_address(&confirmation.token())
                .await
                .unwrap();
        }
        table
    }
}

impl ReceivedMail {
    pub fn parsed(&self) -> Message<'_> {
        MessageParser::default().parse(&self.raw).unwrap()
    }

    /// Unfolded, but not decoded. Empty if there is none.
    pub fn header(&self, name: &'static str) -> String {
        let parsed = self.parsed();
        let words = parsed
            .header_raw(name)
            .unwrap_or_default()
            .split_whitespace();
        Vec::from_iter(words).join(" ")
    }

    pub fn text(&self) -> String {
        self.parsed().body_text(0).unwrap().replace("\r\n", "\n")
    }

    pub fn html(&self) -> String {
        self.parsed().body_html(0).unwrap().into_owned()
    }

    /// The token in its Reply-To.
    pub fn token(&self) -> MailToken {
        MailToken::find_in(&self.header("Reply-To")).remove(0)
    }
}
