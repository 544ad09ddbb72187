//! How much mail people can have sent to addresses that may not be theirs.

use jiff::SignedDuration;
use serde::Serialize;

use crate::engine::Digest;
use crate::service::error::{Error, Result};
use crate::store::{Time, Tx};

const MINUTE: SignedDuration = SignedDuration::from_mins(1);
const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
const YEAR: SignedDuration = SignedDuration::from_hours(24 * 365);

pub(super) struct Quota {
    /// Completes "At most 5 …".
    what: &'static str,
    most: u32,
    period: SignedDuration,
}

pub(super) const ADDRESSES_OF_PLAYER: Quota = Quota::new(5, "addresses can be given in a day", DAY);
pub(super) const CONFIRMATIONS_TO_INBOX: Quota = Quota::new(20, "confirmations a day", DAY);
pub(super) const CONFIRMATIONS_AGAIN: Quota = Quota::new(
    3,
    "confirmations can be sent again to one address in a day",
    DAY,
);
pub(super) const REPEATED_REQUEST: Quota = Quota::new(1, "request for a confirmation", MINUTE);
pub(super) const SIGN_INS_TO_ADDRESS: Quota = Quota::new(
    3,
    "links to sign in can be asked for one address in an hour",
    HOUR,
);
pub(super) const REPEATED_INVITATION: Quota = Quota::new(1, "copy of an invitation a day", DAY);
pub(super) const INVITATIONS_TO_INBOX: Quota =
    Quota::new(6, "invitations can be mailed to one address in a day", DAY);
pub(super) const INVITATIONS_OF_GAME: Quota =
    Quota::new(20, "invitations to one game can be mailed", YEAR);
pub(super) const INVITATIONS_OF_MODERATOR: Quota =
    Quota::new(30, "invitations can be mailed in a day", DAY);

impl Quota {
    const fn new(most: u32, what: &'static str, period: SignedDuration) -> Self {
        Self { what, most, period }
    }

    /// Counts one against `whom`, if there is room.
    pub async fn admits(
        &self,
        tx: &mut Tx,
        whom: impl Serialize + Sync,
        now: Time,
    ) -> Result<bool> {
        let span = (now, now + self.period);
        Ok(tx.count_request(self.of(whom), self.most, span).await?)
    }

    pub async fn spend(&self, tx: &mut Tx, whom: impl Serialize + Sync, now: Time) -> Result<()> {
        if self.admits(tx, &whom, now).await? {
            return Ok(());
        }
        let wait = tx.first_lapse(self.of(whom)).await?.unwrap_or(now) - now;
        let excess = format!("At most {} {}", self.most, self.what);
        Err(Error::too_often(excess, wait))
    }

    fn of(&self, whom: impl Serialize) -> Digest {
        Digest::of_json(&(self.what, whom))
    }
}
