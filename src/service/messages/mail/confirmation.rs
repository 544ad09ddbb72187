//! Confirming an address.
//!
//! Each player's use of an address is confirmed apart. While one confirmation is unanswered the
//! address gets no other, unless a player asks for theirs again; those that were held back go out
//! once it is answered.

use super::address::MailAddress;
use super::queue::{MailItem, MailJob, MailTask};
use super::quota;
use super::reachability::Unreachable;
use super::token::{MailToken, TokenPurpose, granted};
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::error::{Error, Result};
use crate::service::handles::Mailboxes;
use crate::service::keys::random_code;
use crate::store::{GameId, Mailbox, PlayerId, Preference, Time, Tx, Undelivered};

/// So many of the confirmations that were held back are queued when an address answers.
const MOST_RELEASED: u32 = 10;

/// What a link that confirms or unsubscribes is about.
pub struct Confirmation {
    pub address: String,
    /// The player's name.
    pub name: String,
    /// Whether what the link does has been done.
    pub done: bool,
    /// Whether the player has chosen to get no mail.
    pub is_off: bool,
}

/// An address that awaits its owner's word.
#[derive(Clone, Debug)]
pub struct Unconfirmed {
    pub address: String,
    pub mail: ConfirmationMail,
}

#[derive(Clone, Debug)]
pub enum ConfirmationMail {
    Unsent,
    Queued,
    Sent,
    Failed(Unreachable),
}

impl Unconfirmed {
    /// `mail` is the player's confirmations that have not gone.
    pub(super) async fn of(
        tx: &mut Tx,
        mailbox: &Mailbox,
        mail: &[Undelivered],
    ) -> Result<Option<Self>> {
        let Some(address) = mailbox.unconfirmed() else {
            return Ok(None);
        };
        let mail = match Unreachable::trouble(mail, tx.bounces(mailbox.player, address).await?) {
            Some(trouble) => ConfirmationMail::Failed(trouble),
            None if tx.is_unanswered(address).await? => ConfirmationMail::Sent,
            None if mail.is_empty() => ConfirmationMail::Unsent,
            None => ConfirmationMail::Queued,
        };
        let address = address.to_owned();
        Ok(Some(Self { address, mail }))
    }
}

impl Mailboxes<'_> {
    /// Looking confirms nothing, since mail scanners fetch links.
    pub(crate) async fn confirmation(&self, token: &MailToken) -> Result<Confirmation> {
        let mut tx = self.store.read();
        let grant = granted(&mut tx, token, &TokenPurpose::Confirm).await?;
        let mailbox = tx.mailbox(grant.player).await?;
        Ok(Confirmation {
            name: tx.player_name(grant.player).await?,
            done: mailbox
                .as_ref()
                .is_some_and(|it| it.has_confirmed(&grant.address)),
            is_off: mailbox.is_some_and(|it| it.preference == Preference::Off),
            address: grant.address,
        })
    }

    /// Confirms an address, and tells its player of every turn that is open. Twice is as once.
    ///
    /// Says whether that player still has the address.
    pub async fn confirm_address(&self, token: &MailToken) -> Result<bool> {
        let mut tx = self.store.write().await?;
        let grant = granted(&mut tx, token, &TokenPurpose::Confirm).await?;
        let in_use = match tx.mailbox(grant.player).await? {
            Some(mailbox) if mailbox.has_confirmed(&grant.address) => true,
            Some(mailbox) if mailbox.awaits(&grant.address) => {
                self.confirm(&mut tx, mailbox).await?;
                true
            }
            _ => {
                tx.remove_token(grant.hash).await?;
                self.release(&mut tx, &grant.address).await?;
                false
            }
        };
        tx.commit().await?;
        Ok(in_use)
    }

    /// Twice within a minute is as once, unless the first has failed.
    pub(crate) async fn confirm_again(&self, caller: &Caller) -> Result<()> {
        let (player, now) = (caller.player().ok_or(Error::SignedOut)?, self.clock.now());
        let mut tx = self.store.write().await?;
        let mailbox = tx.mailbox(player).await?;
        let Some(address) = mailbox.as_ref().and_then(Mailbox::unconfirmed) else {
            return Err(Error::Stale(
                "No address of yours is waiting to be confirmed.".into(),
            ));
        };
        let inbox = MailAddress::parse(address)?.inbox();
        let has_failed = confirmations(&mut tx, player)
            .await?
            .iter()
            .any(|it| it.cause.is_some());
        if !quota::REPEATED_REQUEST
            .admits(&mut tx, (player, &inbox), now)
            .await?
            && !has_failed
        {
            return Ok(());
        }
        quota::CONFIRMATIONS_AGAIN
            .spend(&mut tx, inbox, now)
            .await?;
        self.rates.admit(LimitedAction::Mail, caller.network())?;
        drop_confirmations(&mut tx, player).await?;
        tx.clear_bounces(player, address).await?;
        tx.set_unanswered(address, false).await?;
        MailTask::Confirm
            .queue(&mut tx, Some(player), None, now)
            .await?;
        Ok(tx.commit().await?)
    }

    /// Confirms whichever of the mailbox's addresses was waiting for that.
    pub(super) async fn confirm(&self, tx: &mut Tx, mut mailbox: Mailbox) -> Result<()> {
        if let Some(next) = mailbox.next_address.take() {
            (mailbox.address, mailbox.nonce) = (next, random_code(32));
        }
        mailbox.confirmed = true;
        tx.put_mailbox(&mailbox).await?;
        drop_confirmations(tx, mailbox.player).await?;
        tx.clear_bounces(mailbox.player, &mailbox.address).await?;
        self.release(tx, &mailbox.address).await?;
        for held in tx.seats_in_play(mailbox.player).await? {
            let task = MailTask::Tell {
                game: held.game.clone(),
                seat: Some(held.seat),
                item: MailItem::Turn { question: None },
            };
            task.queue(tx, Some(mailbox.player), Some(&held.game), self.clock.now())
                .await?;
        }
        Ok(())
    }

    /// The address has answered, so the other players who gave it can now ask.
    async fn release(&self, tx: &mut Tx, address: &str) -> Result<()> {
        tx.set_unanswered(address, false).await?;
        for waiting in tx.mailboxes_awaiting(address, MOST_RELEASED).await? {
            ask_to_confirm(tx, &waiting, None, self.clock.now()).await?;
        }
        Ok(())
    }
}

/// Whether the address may have it is settled when it is sent.
pub(super) async fn ask_to_confirm(
    tx: &mut Tx,
    mailbox: &Mailbox,
    game: Option<&GameId>,
    now: Time,
) -> Result<()> {
    let Some(address) = mailbox.unconfirmed() else {
        return Ok(());
    };
    let inbox = MailAddress::parse(address)?.inbox();
    if confirmations(tx, mailbox.player)
        .await?
        .iter()
        .all(|it| it.given_up)
        && !tx.is_unanswered(address).await?
        && quota::CONFIRMATIONS_TO_INBOX.admits(tx, inbox, now).await?
    {
        drop_confirmations(tx, mailbox.player).await?;
        // A player who still gets mail is not to be shown on a dashboard as out of reach.
        let watched_by = game.filter(|_| !mailbox.confirmed);
        MailTask::Confirm
            .queue(tx, Some(mailbox.player), watched_by, now)
            .await?;
    }
    Ok(())
}

pub(super) fn is_confirmation(mail: &Undelivered) -> bool {
    let job = serde_json::from_str::<MailJob>(&mail.contents);
    job.is_ok_and(|job| matches!(job.task, MailTask::Confirm))
}

async fn confirmations(tx: &mut Tx, player: PlayerId) -> Result<Vec<Undelivered>> {
    let mail = tx.undelivered_to(player).await?.into_iter();
    Ok(mail.filter(is_confirmation).collect())
}

/// A retry has the token of its first try, so none may outlive the address that it was for.
pub(super) async fn drop_confirmations(tx: &mut Tx, player: PlayerId) -> Result<()> {
    for mail in confirmations(tx, player).await? {
        tx.remove_outbox_item(mail.seq).await?;
    }
    Ok(())
}
