//! The outbox. An item is queued by the write that causes it, and a worker sends it later, so a dead
//! mail server never slows an order.

use jiff::SignedDuration;

use crate::service::error::Result;
use crate::service::handles::Outbox;
use crate::store::{Channel, OutboxItem};

const FIRST_RETRY: SignedDuration = SignedDuration::from_secs(5);
const LONGEST_RETRY: SignedDuration = SignedDuration::from_mins(30);
/// With the waits above, the five days of RFC 5321 (4.5.4.1). A forum's post is never given up.
const MOST_MAIL_ATTEMPTS: u32 = 250;
/// About three hours. A push that is later than that is of little use.
const MOST_PUSH_ATTEMPTS: u32 = 15;
const BATCH: u32 = 200;

/// What became of an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    Sent,
    /// It was no longer true, or no longer wanted.
    Dropped,
    /// It may work later: after `wait` if the other side named one, or else with back-off.
    Delayed {
        cause: String,
        wait: Option<SignedDuration>,
    },
    /// It will never work.
    Refused {
        cause: String,
    },
}

impl Outbox<'_> {
    pub async fn due(&self, channel: Channel) -> Result<Vec<OutboxItem>> {
        Ok(self
            .store
            .read()
            .outbox_items_due(channel, self.clock.now(), BATCH)
            .await?)
    }

    /// Records what became of outbox items that went together. A moderator can read the cause.
    pub async fn settle(&self, outbox_items: &[OutboxItem], delivery: &Delivery) -> Result<()> {
        let mut tx = self.store.write().await?;
        for outbox_item in outbox_items {
            match delivery {
                Delivery::Sent => {
                    tx.remove_outbox_item(outbox_item.seq).await?;
                    tx.clear_failures(outbox_item).await?;
                }
                Delivery::Dropped => tx.remove_outbox_item(outbox_item.seq).await?,
                Delivery::Delayed { cause, wait } => {
                    let retry_at =
                        self.clock.now() + wait.unwrap_or_else(|| back_off(outbox_item.attempts));
                    let goes_on = match outbox_item.channel {
                        Channel::Forum => true,
                        Channel::Mail => outbox_item.attempts + 1 < MOST_MAIL_ATTEMPTS,
                        Channel::Push => outbox_item.attempts + 1 < MOST_PUSH_ATTEMPTS,
                    };
                    tx.fail_outbox_item(outbox_item.seq, cause, goes_on.then_some(retry_at))
                        .await?;
                }
                Delivery::Refused { cause } => {
                    tx.fail_outbox_item(outbox_item.seq, cause, None).await?
                }
            }
        }
        Ok(tx.commit().await?)
    }
}

fn back_off(attempts: u32) -> SignedDuration {
    (FIRST_RETRY * (1 << attempts.min(16))).min(LONGEST_RETRY)
}
