//! A player's mail settings: the address, and how often to be mailed.

use super::address::MailAddress;
use super::confirmation::{
    Confirmation, Unconfirmed, ask_to_confirm, drop_confirmations, is_confirmation,
};
use super::quota;
use super::reachability::Unreachable;
use super::token::{MailToken, TokenPurpose, granted};
use crate::service::accounts::caller::Caller;
use crate::service::accounts::network::Network;
use crate::service::accounts::rates::LimitedAction;
use crate::service::error::{Error, Result};
use crate::service::handles::Mailboxes;
use crate::service::keys::random_code;
use crate::store::{GameId, Mailbox, PlayerId, Preference, Tx};

/// What a player has chosen, and what has come of it.
#[derive(Clone, Debug, Default)]
pub struct MailSettings {
    /// Empty if they have given none.
    pub address: String,
    pub confirmed: bool,
    pub preference: Preference,
    /// That address, or the one that is to take its place.
    pub unconfirmed: Option<Unconfirmed>,
    /// `None` if mail reaches them.
    pub unreachable: Option<Unreachable>,
}

impl MailSettings {
    pub fn has_mail_server(&self) -> bool {
        self.unreachable != Some(Unreachable::NoMailServer)
    }
}

impl Mailboxes<'_> {
    /// A stranger has no address.
    pub(crate) async fn settings(&self, player: Option<PlayerId>) -> Result<MailSettings> {
        let mut tx = self.store.read();
        let mailbox = match player {
            Some(player) => tx.mailbox(player).await?,
            None => None,
        };
        let mut settings = match mailbox {
            Some(mailbox) => settings_of(&mut tx, mailbox).await?,
            None => MailSettings {
                unreachable: Some(Unreachable::NoAddress),
                ..MailSettings::default()
            },
        };
        if !self.sends_mail {
            settings.unreachable = Some(Unreachable::NoMailServer);
        }
        Ok(settings)
    }

    /// An empty address is forgotten. A new one gets nothing until it is confirmed, and the old one
    /// and its reply codes stop at once: this is how a player shuts out whoever reads it.
    pub(crate) async fn set(
        &self,
        caller: &Caller,
        address: &str,
        preference: Preference,
    ) -> Result<()> {
        let player = caller.player().ok_or(Error::SignedOut)?;
        let address = MailAddress::optional(address)?;
        let mut tx = self.store.write().await?;
        match address {
            None => tx.remove_mailbox(player).await?,
            Some(address) => {
                let mut mailbox = self
                    .move_mailbox(&mut tx, (player, caller.network()), &address)
                    .await?;
                if !mailbox.confirmed {
                    ask_to_confirm(&mut tx, &mailbox, None, self.clock.now()).await?;
                }
                if (mailbox.preference, preference) == (Preference::Digest, Preference::AtOnce) {
                    tx.hasten_mail(player, self.clock.now()).await?;
                }
                mailbox.preference = preference;
                tx.put_mailbox(&mailbox).await?;
                if mailbox.confirmed {
                    tx.clear_bounces(player, &mailbox.address).await?;
                }
            }
        }
        Ok(tx.commit().await?)
    }

    /// Forgets the address that was to take the confirmed one's place.
    pub(crate) async fn keep_address(&self, caller: &Caller) -> Result<()> {
        let player = caller.player().ok_or(Error::SignedOut)?;
        let mut tx = self.store.write().await?;
        if let Some(mut mailbox) = tx.mailbox(player).await?
            && mailbox.next_address.take().is_some()
        {
            tx.put_mailbox(&mailbox).await?;
            drop_confirmations(&mut tx, player).await?;
        }
        Ok(tx.commit().await?)
    }

    /// For an address that is typed in passing, as on an invitation. One that is confirmed keeps its
    /// mail until this one is. `proven` says that its owner has answered already.
    pub(super) async fn add_address(
        &self,
        tx: &mut Tx,
        who: (PlayerId, Network),
        address: &MailAddress,
        game: &GameId,
        proven: bool,
    ) -> Result<()> {
        let mailbox = match tx.mailbox(who.0).await? {
            Some(old) if old.has_confirmed(address.as_str()) => return Ok(()),
            Some(old) if old.awaits(address.as_str()) => old,
            Some(mut old) if old.confirmed => {
                self.admit_address(tx, who).await?;
                drop_confirmations(tx, old.player).await?;
                old.next_address = Some(address.to_string());
                tx.put_mailbox(&old).await?;
                old
            }
            _ => self.move_mailbox(tx, who, address).await?,
        };
        if proven {
            return self.confirm(tx, mailbox).await;
        }
        ask_to_confirm(tx, &mailbox, Some(game), self.clock.now()).await
    }

    async fn move_mailbox(
        &self,
        tx: &mut Tx,
        (player, network): (PlayerId, Network),
        address: &MailAddress,
    ) -> Result<Mailbox> {
        let old = tx.mailbox(player).await?;
        if let Some(same) = old.clone().filter(|old| address.is(&old.address)) {
            return Ok(same);
        }
        self.admit_address(tx, (player, network)).await?;
        let mailbox = Mailbox {
            player,
            address: address.to_string(),
            confirmed: false,
            preference: old.map(|old| old.preference).unwrap_or_default(),
            nonce: random_code(32),
            next_address: None,
        };
        tx.remove_mailbox(player).await?;
        tx.put_mailbox(&mailbox).await?;
        Ok(mailbox)
    }

    async fn admit_address(
        &self,
        tx: &mut Tx,
        (player, network): (PlayerId, Network),
    ) -> Result<()> {
        quota::ADDRESSES_OF_PLAYER
            .spend(tx, player, self.clock.now())
            .await?;
        self.rates.admit(LimitedAction::Mail, network)
    }

    /// Looking changes nothing.
    pub(crate) async fn subscription(&self, token: &MailToken) -> Result<Confirmation> {
        let mut tx = self.store.read();
        let grant = granted(&mut tx, token, &TokenPurpose::Unsubscribe).await?;
        let mailbox = grant.mailbox(&mut tx).await?;
        let is_off = mailbox.is_none_or(|mailbox| mailbox.preference == Preference::Off);
        Ok(Confirmation {
            name: tx.player_name(grant.player).await?,
            address: grant.address,
            done: is_off,
            is_off,
        })
    }

    pub(crate) async fn unsubscribe(&self, token: &MailToken) -> Result<()> {
        let mut tx = self.store.write().await?;
        let grant = granted(&mut tx, token, &TokenPurpose::Unsubscribe).await?;
        if let Some(mut mailbox) = grant.mailbox(&mut tx).await? {
            mailbox.preference = Preference::Off;
            tx.put_mailbox(&mailbox).await?;
        }
        Ok(tx.commit().await?)
    }
}

async fn settings_of(tx: &mut Tx, mailbox: Mailbox) -> Result<MailSettings> {
    let mail = tx.undelivered_to(mailbox.player).await?.into_iter();
    let (confirmations, others): (Vec<_>, Vec<_>) = mail.partition(is_confirmation);
    let bounces = tx.bounces(mailbox.player, &mailbox.address).await?;
    Ok(MailSettings {
        unconfirmed: Unconfirmed::of(tx, &mailbox, &confirmations).await?,
        unreachable: Unreachable::of(&mailbox, &others, bounces),
        address: mailbox.address,
        confirmed: mailbox.confirmed,
        preference: mailbox.preference,
    })
}
