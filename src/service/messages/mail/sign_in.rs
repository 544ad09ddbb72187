//! Signing in by a link that is mailed to a confirmed address.

use jiff::SignedDuration;

use super::address::MailAddress;
use super::queue::MailTask;
use super::quota;
use super::token::{Grant, MailToken, TokenPurpose};
use crate::service::accounts::caller::Caller;
use crate::service::error::{Error, Result};
use crate::service::handles::Accounts;
use crate::service::keys::Key;
use crate::store::{PlayerId, Tx};

/// How long a link is good for, from when it is asked for.
pub const SIGN_IN_MINUTES: i64 = 30;

impl Accounts<'_> {
    /// Does the same whether or not the address is known: that is looked up when the mail is due.
    pub async fn mail_sign_in(&self, address: &str) -> Result<()> {
        let (address, now) = (MailAddress::parse(address)?, self.clock.now());
        let until = now + SignedDuration::from_mins(SIGN_IN_MINUTES);
        let mut tx = self.store.write().await?;
        let whom = address.as_str().to_ascii_lowercase();
        quota::SIGN_INS_TO_ADDRESS.spend(&mut tx, whom, now).await?;
        (MailTask::SignIn { address, until })
            .queue(&mut tx, None, None, now)
            .await?;
        Ok(tx.commit().await?)
    }

    /// Whom a link would sign in. Looking does not use it up.
    pub(crate) async fn mailed_link_owner(&self, link: &MailToken) -> Result<PlayerId> {
        let mut tx = self.store.read();
        Ok(self.live_link(&mut tx, link).await?.player)
    }

    /// Uses up the link, and gives a key for this device. A browser that lost the answer still has
    /// its old key, and gets the same new one.
    pub(crate) async fn sign_in_by_mail(&self, caller: &Caller, link: &MailToken) -> Result<Key> {
        let subject = format!("{} {}", link.expose(), caller.key().expose());
        let key = self.hmac_key.sign("sign-in by mail", &subject);
        let mut tx = self.store.write().await?;
        if tx.key_holder(key.hash()).await?.is_some() {
            return Ok(key);
        }
        let grant = self.live_link(&mut tx, link).await?;
        tx.remove_token(grant.hash).await?;
        tx.add_key(grant.player, key.hash(), false).await?;
        tx.commit().await?;
        Ok(key)
    }

    async fn live_link(&self, tx: &mut Tx, link: &MailToken) -> Result<Grant> {
        if let Some(grant) = link.grant(tx).await?
            && matches!(grant.meaning, TokenPurpose::SignIn { until } if self.clock.now() < until)
            && grant.mailbox(tx).await?.is_some_and(|it| it.confirmed)
        {
            return Ok(grant);
        }
        Err(Error::Stale(format!(
            "That link has been used, or is more than {SIGN_IN_MINUTES} minutes old. Ask for another."
        )))
    }
}
