//! Signing in by a link that is mailed to a confirmed address.

use jiff::SignedDuration;

use super::queue::Task;
use super::token::{Grant, Meaning};
use super::{Address, MailToken, quota};
use crate::office::{Caller, Error, Key, Office, PlayerId, Result};
use crate::store::Tx;

/// How long a link is good for, from when it is asked for.
pub const SIGN_IN_MINUTES: i64 = 30;

impl Office {
    /// Does the same whether or not the address is known: that is looked up when the mail is due.
    pub async fn mail_sign_in(&self, address: &str) -> Result<()> {
        let (address, now) = (Address::parse(address)?, self.now());
        let until = now + SignedDuration::from_mins(SIGN_IN_MINUTES);
        let mut tx = self.store.write().await?;
        let whom = address.as_str().to_ascii_lowercase();
        quota::SIGN_INS_TO_ADDRESS.spend(&mut tx, whom, now)?;
        (Task::SignIn { address, until }).queue(&mut tx, None, None, now)?;
        Ok(tx.commit().await?)
    }

    /// Whom a link would sign in. Looking does not use it up.
    pub async fn mailed_link_owner(&self, link: &MailToken) -> Result<PlayerId> {
        let mut tx = self.store.read().await?;
        Ok(self.live_link(&mut tx, link)?.player)
    }

    /// Uses up the link, and gives a key for this device. A browser that lost the answer still has
    /// its old key, and gets the same new one.
    pub async fn sign_in_by_mail(&self, caller: &Caller, link: &MailToken) -> Result<Key> {
        let subject = format!("{} {}", link.expose(), caller.key().expose());
        let key = self.signet.sign("sign-in by mail", &subject);
        let mut tx = self.store.write().await?;
        if tx.key_holder(key.hash())?.is_some() {
            return Ok(key);
        }
        let grant = self.live_link(&mut tx, link)?;
        tx.remove_token(grant.hash)?;
        tx.add_key(grant.player, key.hash(), false)?;
        tx.commit().await?;
        Ok(key)
    }

    fn live_link(&self, tx: &mut Tx, link: &MailToken) -> Result<Grant> {
        if let Some(grant) = link.grant(tx)?
            && matches!(grant.meaning, Meaning::SignIn { until } if self.now() < until)
            && grant.mailbox(tx)?.is_some_and(|it| it.confirmed)
        {
            return Ok(grant);
        }
        Err(Error::Stale(format!(
            "That link has been used, or is more than {SIGN_IN_MINUTES} minutes old. Ask for another."
        )))
    }
}
