//! Removing a game, or all that is known of a person (`docs/privacy.md`).

use super::docket::Docket;
use super::dossier::Dossier;
use super::error::unless_damaged;
use super::forums::erase_waiting_texts;
use super::mail::Address;
use super::wiping::Traces;
use super::{Error, GameId, Office, PlayerId, Result, Status};
use crate::engine::{Audience, Prose, Seat};
use crate::prose;
use crate::store::{ModeratorRecord, Tx};

const NAME: &str = "A former player";
const BODY: &str = "*Erased at its writer’s wish.*";

impl Office {
    /// For the operator. It works on a damaged game too, and tells nobody.
    pub async fn remove_game(&self, game: &GameId) -> Result<()> {
        let mut tx = self.store.write().await?;
        if !tx.delete_game(game)? {
            return Err(Error::NotFound("game"));
        }
        self.commit_erasure(tx, &Traces::of_game(game)).await
    }

    /// The player's games go on without them. Their orders stay, since those are the game.
    pub async fn forget(&self, player: PlayerId) -> Result<()> {
        let mut traces = Traces::default();
        let tx = self.erase(self.store.write().await?, player, &mut traces)?;
        self.commit_erasure(tx, &traces).await
    }

    /// For the operator: forgets each player who has confirmed the address, and says how many.
    /// Anyone else who has given it may be a stranger to its owner, and loses only the address.
    pub async fn forget_address(&self, address: &str) -> Result<usize> {
        let address = Address::parse(address)?.to_string();
        let mut tx = self.store.write().await?;
        for unproven in tx.mailboxes_at(&address, false, u32::MAX)? {
            tx.remove_mailbox(unproven.player)?;
        }
        tx.forget_next_address(&address)?;
        let owners = tx.mailboxes_at(&address, true, u32::MAX)?;
        let mut traces = Traces::default();
        traces.addresses.push(address.clone());
        for owner in &owners {
            tx = self.erase(tx, owner.player, &mut traces)?;
        }
        tx.erase_address(&address)?;
        self.commit_erasure(tx, &traces).await?;
        Ok(owners.len())
    }

    /// For the operator: who holds a seat, or else who first moderated the game.
    pub async fn player_in(&self, game: &GameId, seat: Option<&str>) -> Result<PlayerId> {
        let dossier = self.dossier(&mut self.store.read().await?, game)?;
        let player = match seat {
            Some(seat) => dossier.seats[dossier.seat_named(seat)?.index()].player,
            None => dossier.moderators.first().map(|first| first.player),
        };
        player.ok_or_else(|| Error::refused("No person has that place in the game"))
    }

    fn erase(&self, mut tx: Tx, player: PlayerId, traces: &mut Traces) -> Result<Tx> {
        traces.addresses.extend(tx.addresses_of(player)?);
        traces.names.extend(tx.names_of(player)?);
        for game in tx.games_showing(player)? {
            erase_waiting_texts(&mut tx, &game)?;
            // Others' mail has the player's name and letters in it.
            tx.forget_sent_mail(&game)?;
            match unless_damaged(self.dossier(&mut tx, &game))? {
                Some(dossier) if dossier.has_nobody_but(player) => {
                    tx.delete_game(&game)?;
                    traces.deleted_games.push(game);
                    continue;
                }
                Some(_) => {
                    let mut docket = self.docket_in(tx, &game)?;
                    self.withdraw(&mut docket, player)?;
                    (tx, _) = docket.close()?;
                }
                None => {}
            }
            traces.games_left.push(game);
        }
        let mailbox = tx.mailbox(player)?;
        tx.erase_player(player, (NAME, BODY), self.now())?;
        // One that is not confirmed stays barred, or anyone could have a stranger mailed again.
        if let Some(mailbox) = mailbox.filter(|mailbox| mailbox.confirmed) {
            tx.erase_address(&mailbox.address)?;
        }
        Ok(tx)
    }

    fn withdraw(&self, docket: &mut Docket, player: PlayerId) -> Result<()> {
        docket.notice(Audience::Public);
        if docket.record.status != Status::Finished {
            for seat in docket.seats_of(player).iter() {
                let news = prose!["The player of ", docket.mention(seat), " leaves the game."];
                docket.vacate(seat, news)?;
                self.invite(docket, Some(seat))?;
            }
        }
        docket.moderators.retain(|other| other.player != player);
        let heir = docket.players_besides(player).next();
        if let Some((seat, heir)) = heir.filter(|_| docket.moderators.is_empty()) {
            let name = docket.seats[seat.index()].name.clone();
            let sentence = ("The moderator has left, so ", &*name, " now moderates.");
            let news = docket.naming(heir, sentence)?;
            docket.add_moderator(ModeratorRecord { player: heir, name }, news)?;
        }
        Ok(())
    }
}

impl Dossier {
    fn players_besides(&self, player: PlayerId) -> impl Iterator<Item = (Seat, PlayerId)> {
        let over = self.record.status == Status::Finished;
        let present = (self.seats.iter()).filter(move |seat| !(over && seat.name == NAME));
        let held = present.filter_map(|seat| Some((seat.seat, seat.player?)));
        held.filter(move |&(_, other)| other != player)
    }

    fn has_nobody_but(&self, player: PlayerId) -> bool {
        let only_moderator = self.moderators.iter().all(|it| it.player == player);
        only_moderator && self.players_besides(player).next().is_none()
    }
}

impl Docket {
    /// A sentence around a player's name. Every such sentence is made here, so that it can be erased.
    pub(super) fn naming(
        &mut self,
        player: PlayerId,
        (before, name, after): (impl Into<Prose>, &str, impl Into<Prose>),
    ) -> Result<Prose> {
        let (id, before, after) = (self.id().clone(), before.into(), after.into());
        let named = prose![before.clone(), name, after.clone()];
        let unnamed = prose![before, NAME.to_lowercase(), after].capitalised();
        self.tx.add_mention(&id, player, (&named, &unnamed))?;
        Ok(named)
    }
}
