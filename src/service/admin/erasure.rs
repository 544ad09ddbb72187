//! Removing a game, or all that is known of a person (`docs/privacy.md`).

use super::purge_targets::PurgeTargets;
use crate::service::context::Service;
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::command::Command;
use crate::service::game::erasure::has_nobody_but;
use crate::service::game::mentions::FORMER_PLAYER;
use crate::service::messages::forum_queue::erase_waiting_texts;
use crate::service::messages::mail::address::MailAddress;
use crate::service::writer::save;
use crate::store::{GameId, PlayerId, Tx};

const BODY: &str = "*Erased at its writer’s wish.*";

/// For the operator. It works on a damaged game too, and tells nobody.
pub async fn remove_game(service: &Service, game: &GameId) -> Result<()> {
    let mut tx = service.store.write().await?;
    if !tx.delete_game(game).await? {
        return Err(Error::NotFound("game"));
    }
    service
        .purger()
        .commit_erasure(tx, &PurgeTargets::of_game(game))
        .await
}

/// The player's games go on without them. Their orders stay, since those are the game.
pub async fn forget(service: &Service, player: PlayerId) -> Result<()> {
    let mut targets = PurgeTargets::default();
    let mut tx = service.store.write().await?;
    erase(service, &mut tx, player, &mut targets).await?;
    service.purger().commit_erasure(tx, &targets).await
}

/// For the operator: forgets each player who has confirmed the address, and says how many.
/// Anyone else who has given it may be a stranger to its owner, and loses only the address.
pub async fn forget_address(service: &Service, address: &str) -> Result<usize> {
    let address = MailAddress::parse(address)?.to_string();
    let mut tx = service.store.write().await?;
    for unproven in tx.mailboxes_at(&address, false, u32::MAX).await? {
        tx.remove_mailbox(unproven.player).await?;
    }
    tx.forget_next_address(&address).await?;
    let owners = tx.mailboxes_at(&address, true, u32::MAX).await?;
    let mut targets = PurgeTargets::default();
    targets.addresses.push(address.clone());
    for owner in &owners {
        erase(service, &mut tx, owner.player, &mut targets).await?;
    }
    tx.erase_address(&address).await?;
    service.purger().commit_erasure(tx, &targets).await?;
    Ok(owners.len())
}

/// For the operator: who holds a seat, or else who first moderated the game.
pub async fn player_in(service: &Service, game: &GameId, seat: Option<&str>) -> Result<PlayerId> {
    let loaded = service.load(&mut service.store.read(), game).await?;
    let player = match seat {
        Some(seat) => loaded.seats[loaded.seat_named(seat)?.index()].player,
        None => loaded.moderators.first().map(|first| first.player),
    };
    player.ok_or_else(|| Error::refused("No person has that place in the game"))
}

/// Each game is decided within the transaction, since an erasure is all or nothing.
async fn erase(
    service: &Service,
    tx: &mut Tx,
    player: PlayerId,
    targets: &mut PurgeTargets,
) -> Result<()> {
    targets.addresses.extend(tx.addresses_of(player).await?);
    targets.names.extend(tx.names_of(player).await?);
    for game in tx.games_showing(player).await? {
        erase_waiting_texts(tx, &game).await?;
        // Others' mail has the player's name and letters in it.
        tx.forget_sent_mail(&game).await?;
        match unless_damaged(service.load(tx, &game).await)? {
            Some(loaded) if has_nobody_but(&loaded, player) => {
                tx.delete_game(&game).await?;
                targets.deleted_games.push(game);
                continue;
            }
            Some(loaded) => {
                let decision = service.decide(tx, &loaded, &Command::Leave(player)).await?;
                save(tx, &[decision.changes]).await?;
            }
            None => {}
        }
        targets.games_left.push(game);
    }
    let mailbox = tx.mailbox(player).await?;
    tx.erase_player(player, (FORMER_PLAYER, BODY), service.now())
        .await?;
    // One that is not confirmed stays barred, or anyone could have a stranger mailed again.
    if let Some(mailbox) = mailbox.filter(|mailbox| mailbox.confirmed) {
        tx.erase_address(&mailbox.address).await?;
    }
    Ok(())
}
