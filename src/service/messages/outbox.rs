//! The outbox. Parcels go in with the write that causes them, and couriers take them out later, so
//! a dead mail server never slows an order.

use jiff::SignedDuration;

use crate::service::context::Service;
use crate::service::error::Result;
use crate::store::{Channel, OutboxItem};

const FIRST_RETRY: SignedDuration = SignedDuration::from_secs(5);
const LONGEST_RETRY: SignedDuration = SignedDuration::from_mins(30);
/// With the waits above, the five days of RFC 5321 (4.5.4.1). A forum's post is never given up.
const MOST_MAIL_ATTEMPTS: u32 = 250;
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

impl Service {
    pub async fn parcels_due(&self, channel: Channel) -> Result<Vec<OutboxItem>> {
        Ok(self
            .store
            .read()
            .parcels_due(channel, self.now(), BATCH)
            .await?)
    }

    /// Records what became of parcels that went together. A moderator can read the cause.
    pub async fn settle(&self, parcels: &[OutboxItem], delivery: &Delivery) -> Result<()> {
        let mut tx = self.store.write().await?;
        for parcel in parcels {
            match delivery {
                Delivery::Sent => {
                    tx.remove_parcel(parcel.seq).await?;
                    tx.clear_failures(parcel).await?;
                }
                Delivery::Dropped => tx.remove_parcel(parcel.seq).await?,
                Delivery::Delayed { cause, wait } => {
                    let retry_at = self.now() + wait.unwrap_or_else(|| back_off(parcel.attempts));
                    let goes_on = parcel.channel == Channel::Forum
                        || parcel.attempts + 1 < MOST_MAIL_ATTEMPTS;
                    tx.fail_parcel(parcel.seq, cause, goes_on.then_some(retry_at))
                        .await?;
                }
                Delivery::Refused { cause } => tx.fail_parcel(parcel.seq, cause, None).await?,
            }
        }
        Ok(tx.commit().await?)
    }
}

fn back_off(attempts: u32) -> SignedDuration {
    (FIRST_RETRY * (1 << attempts.min(16))).min(LONGEST_RETRY)
}
