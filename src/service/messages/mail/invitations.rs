//! Invitations by mail, and the address that someone gives on taking a seat.

use super::address::MailAddress;
use super::queue::{MailJob, MailTask};
use super::quota;
use super::reachability::Unreachable;
use super::token::{MailToken, TokenPurpose};
use crate::engine::{Digest, Seat};
use crate::service::accounts::access::Moderator;
use crate::service::accounts::network::Network;
use crate::service::accounts::rates::LimitedAction;
use crate::service::error::{Error, Result};
use crate::service::handles::Mailboxes;
use crate::service::keys::Key;
use crate::store::{GameId, PlayerId, Tx, Undelivered};

/// An open invitation whose mail has not arrived. It does not say where that was sent.
pub struct FailedInvitation {
    /// `None` for a seat that is drawn by lot.
    pub seat: Option<Seat>,
    pub failure: Unreachable,
}

impl Mailboxes<'_> {
    /// Mails one of the game's unused invitations, named by its code. Says whether it did, which
    /// it does not if the address has been sent this one today.
    pub(crate) async fn mail_invitation(
        &self,
        moderator: &Moderator,
        network: Network,
        code: &str,
        address: &str,
    ) -> Result<bool> {
        let (address, game, now) = (
            MailAddress::parse(address)?,
            moderator.game(),
            self.clock.now(),
        );
        let invitation = Key::parse(code).map(|code| code.hash());
        let mut tx = self.store.write().await?;
        let open = tx.open_invitations(game).await?;
        let invitation = invitation
            .filter(|&hash| open.iter().any(|open| open.hash == hash))
            .ok_or_else(|| Error::Stale("That invitation has been used or withdrawn.".into()))?;

        let mut failures = failures(&mut tx, game).await?;
        failures.retain(|(_, hash, _)| *hash == invitation);
        let has_failed = failures
            .iter()
            .any(|(mail, _, to)| mail.given_up && address.is(to.as_str()));
        let first = quota::REPEATED_INVITATION
            .admits(&mut tx, (invitation, address.inbox()), now)
            .await?;
        if !first && !has_failed {
            return Ok(false);
        }
        quota::INVITATIONS_OF_GAME.spend(&mut tx, game, now).await?;
        quota::INVITATIONS_OF_MODERATOR
            .spend(&mut tx, moderator.player(), now)
            .await?;
        self.rates.admit(LimitedAction::Mail, network)?;
        quota::INVITATIONS_TO_INBOX
            .spend(&mut tx, address.inbox(), now)
            .await?;
        for (mail, ..) in failures.iter().filter(|(mail, ..)| mail.given_up) {
            tx.remove_outbox_item(mail.seq).await?;
        }
        let task = MailTask::Invite {
            address,
            invitation,
        };
        task.queue(&mut tx, None, Some(game), now).await?;
        tx.commit().await?;
        Ok(true)
    }

    /// The address that an invitation with this token was mailed to.
    pub(crate) async fn invited_address(&self, proof: &MailToken) -> Result<Option<String>> {
        let grant = proof.grant(&mut self.store.read()).await?;
        let grant = grant.filter(|grant| grant.meaning == TokenPurpose::Invited);
        Ok(grant.map(|grant| grant.address))
    }

    /// Takes the address typed into a form, if any.
    ///
    /// `proof` is the token of a mailed invitation. The moderator never sees it, so it confirms the
    /// address that it was sent to, once.
    pub(in crate::service) async fn take_address(
        &self,
        tx: &mut Tx,
        who: (PlayerId, Network),
        game: &GameId,
        typed: &str,
        proof: Option<&MailToken>,
    ) -> Result<()> {
        let Some(address) = MailAddress::optional(typed)? else {
            return Ok(());
        };
        let grant = match proof {
            Some(proof) => proof.grant(tx).await?,
            None => None,
        };
        let grant = grant
            .filter(|grant| grant.meaning == TokenPurpose::Invited && address.is(&grant.address));
        if let Some(grant) = &grant {
            tx.remove_token(grant.hash).await?;
        }
        self.add_address(tx, who, &address, game, grant.is_some())
            .await
    }
}

impl FailedInvitation {
    /// The latest failure of each.
    pub(in crate::service) async fn all(tx: &mut Tx, game: &GameId) -> Result<Vec<Self>> {
        let failures = failures(tx, game).await?;
        let failed = tx
            .open_invitations(game)
            .await?
            .into_iter()
            .filter_map(|open| {
                let (mail, ..) = failures.iter().rfind(|(_, hash, _)| *hash == open.hash)?;
                let (seat, failure) = (open.seat, Unreachable::after(mail)?);
                Some(Self { seat, failure })
            });
        Ok(failed.collect())
    }
}

/// Each with its invitation and its address.
async fn failures(tx: &mut Tx, game: &GameId) -> Result<Vec<(Undelivered, Digest, MailAddress)>> {
    let mail = tx.undelivered_in(game, None).await?.into_iter();
    let failed = mail.filter(|mail| mail.cause.is_some()).filter_map(|mail| {
        match serde_json::from_str::<MailJob>(&mail.contents).ok()?.task {
            MailTask::Invite {
                address,
                invitation,
            } => Some((mail, invitation, address)),
            _ => None,
        }
    });
    Ok(failed.collect())
}
