//! Takes mail out of the outbox and sends it.

use std::time::Duration;

use super::blocks::Block;
use super::encoded::EncodedMail;
use super::message::{self, MimeBody};
use super::{MailSender, SendError, Transport, wording};
use crate::channels::notice::draw_map;
use crate::paths::PublicUrl;
use crate::render::png::PngRenderer;
use crate::service::mail::{MailAddress, OutgoingMail, SentMail};
use crate::service::{Channel, Delivery, Result, Service, Time, random_code};

/// It polls, because `chancery receive` adds outbox items from another process.
const POLL: Duration = Duration::from_millis(500);

pub struct MailWorker {
    pub transport: Transport,
    pub sender: MailSender,
    pub site: PublicUrl,
    pub renderer: PngRenderer,
}

impl MailWorker {
    /// Delivers for ever.
    pub async fn run(&self, service: Service) {
        if let Err(failure) = self.transport.check().await {
            let transport = &self.transport;
            tracing::warn!("mail will wait, since {transport} {failure} (see CHANCERY_SMTP_URL)");
        }
        loop {
            match self.deliver_due(&service).await {
                Ok(0) => {}
                Ok(_) => continue,
                Err(error) => error.log(),
            }
            tokio::time::sleep(POLL).await;
        }
    }

    /// Tries the mail that is due, and says how many went.
    pub async fn deliver_due(&self, service: &Service) -> Result<usize> {
        let (due, mut sent) = (service.outbox().due(Channel::Mail).await?, 0);
        for (index, outbox_item) in due.iter().enumerate() {
            let erasures = service.purger().erasures_ever().await?;
            let Some(mail) = service.outbox().draft_mail(outbox_item).await? else {
                continue;
            };
            let outcome = match self.compose(&mail, service.now()).await {
                // It may quote what has been erased while its map was drawn. It stays due.
                Ok(_) if service.purger().erasures_ever().await? != erasures => continue,
                Ok((outgoing, words)) => {
                    service.outbox().record_sent_mail(&mail, &words).await?;
                    self.transport.send(&outgoing).await
                }
                Err(error) => {
                    tracing::error!(%error, "a mail could not be written");
                    let cause = "The mail could not be written.".to_owned();
                    service
                        .outbox()
                        .settle_mail(&mail, &Delivery::Refused { cause })
                        .await?;
                    continue;
                }
            };
            let delivery = outcome
                .as_ref()
                .map_or_else(Delivery::from, |()| Delivery::Sent);
            service.outbox().settle_mail(&mail, &delivery).await?;
            match outcome {
                Ok(()) => sent += 1,
                Err(failure @ SendError::Refused { .. }) => {
                    tracing::info!("{} {failure}", self.transport);
                }
                Err(failure @ SendError::Rejected { .. }) => {
                    tracing::warn!("a mail is waiting, since {} {failure}", self.transport);
                }
                Err(failure @ SendError::Unavailable { .. }) => {
                    tracing::warn!("mail is waiting, since {} {failure}", self.transport);
                    // The rest would each wait for the same dead server.
                    let mut rest = due[index..].to_vec();
                    rest.retain(|outbox_item| !mail.includes(outbox_item));
                    service.outbox().settle(&rest, &delivery).await?;
                    break;
                }
            }
        }
        Ok(sent)
    }

    /// Sends a mail that says only that mail works.
    pub(crate) async fn send_test(&self, to: &MailAddress) -> anyhow::Result<()> {
        let body = MimeBody::new(&wording::test(&self.site), None)?;
        let now = jiff::Timestamp::now().into();
        let message = message::headed(&self.sender, (to.as_str(), ""), &random_code(32), now)?;
        let outgoing = EncodedMail::new(&body.attach(message)?, &self.sender, now)?;
        let outcome = self.transport.send(&outgoing).await;
        outcome.map_err(|failure| anyhow::anyhow!("{} {failure}", self.transport))
    }

    async fn compose(
        &self,
        mail: &OutgoingMail,
        now: Time,
    ) -> anyhow::Result<(EncodedMail, SentMail)> {
        let body = wording::body(mail, &self.site, now);
        let drawing = body.blocks.iter().find_map(|block| match block {
            Block::Map { svg, .. } => Some(svg.clone()),
            _ => None,
        });
        let map = draw_map(&self.renderer, drawing).await;
        let message = message::addressed(mail, &self.sender, &self.site, now)?;
        let body = MimeBody::new(&body, map)?;
        let words = body.words.clone();
        Ok((
            EncodedMail::new(&body.attach(message)?, &self.sender, now)?,
            words,
        ))
    }
}
