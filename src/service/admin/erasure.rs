//! Removing a game, or all that is known of a person (`docs/privacy.md`).

use std::collections::HashMap;

use super::purge_targets::PurgeTargets;
use crate::service::context::Service;
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::command::Command;
use crate::service::game::erasure::has_nobody_but;
use crate::service::game::mentions::FORMER_PLAYER;
use crate::service::game::notice::Notice;
use crate::service::messages::forum_queue::erase_waiting_texts;
use crate::service::messages::mail::address::MailAddress;
use crate::service::writer::save;
use crate::store::{Changes, GameId, PlayerId, Tx};

const BODY: &str = "*Erased at its writer’s wish.*";

/// What becomes of one game when a player is erased.
enum Departure {
    /// Nobody else is in it.
    DeleteGame,
    Leave(Box<Changes<Notice>>),
    /// No rule can be run on it, so only its rows are erased.
    Damaged,
}

/// Each departure holds while its game has the revision beside it.
type Decided = HashMap<(PlayerId, GameId), (Option<i64>, Departure)>;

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
    let mut decided = decide_ahead(service, &[player]).await?;
    let mut tx = service.store.write().await?;
    erase(service, &mut tx, player, &mut decided, &mut targets).await?;
    service.purger().commit_erasure(tx, &targets).await
}

/// For the operator: forgets each player who has confirmed the address, and says how many.
/// Anyone else who has given it may be a stranger to its owner, and loses only the address.
pub async fn forget_address(service: &Service, address: &str) -> Result<usize> {
    let address = MailAddress::parse(address)?.to_string();
    let mut reader = service.store.read();
    let owners = reader.mailboxes_at(&address, true, u32::MAX).await?;
    let owners = Vec::from_iter(owners.iter().map(|owner| owner.player));
    let mut decided = decide_ahead(service, &owners).await?;
    let mut tx = service.store.write().await?;
    for unproven in tx.mailboxes_at(&address, false, u32::MAX).await? {
        tx.remove_mailbox(unproven.player).await?;
    }
    tx.forget_next_address(&address).await?;
    let owners = tx.mailboxes_at(&address, true, u32::MAX).await?;
    let mut targets = PurgeTargets::default();
    targets.addresses.push(address.clone());
    for owner in &owners {
        erase(service, &mut tx, owner.player, &mut decided, &mut targets).await?;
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

/// Loads and decides the players' games before the write lock is taken.
async fn decide_ahead(service: &Service, players: &[PlayerId]) -> Result<Decided> {
    let (mut reader, mut decided) = (service.store.read(), Decided::new());
    for &player in players {
        for game in reader.games_showing(player).await? {
            let revision = reader.revision(&game).await?;
            // The transaction meets any failure again, unless the game has gone.
            if let Ok(departure) = decide_departure(service, &mut reader, player, &game).await {
                decided.insert((player, game), (revision, departure));
            }
        }
    }
    Ok(decided)
}

async fn decide_departure(
    service: &Service,
    tx: &mut Tx,
    player: PlayerId,
    game: &GameId,
) -> Result<Departure> {
    Ok(match unless_damaged(service.load(tx, game).await)? {
        None => Departure::Damaged,
        Some(loaded) if has_nobody_but(&loaded, player) => Departure::DeleteGame,
        Some(loaded) => {
            let decision = service.decide(tx, &loaded, &Command::Leave(player)).await?;
            Departure::Leave(Box::new(decision.changes))
        }
    })
}

/// An erasure is all or nothing, so a game that has changed since it was decided is decided again here.
async fn erase(
    service: &Service,
    tx: &mut Tx,
    player: PlayerId,
    decided: &mut Decided,
    targets: &mut PurgeTargets,
) -> Result<()> {
    targets.addresses.extend(tx.addresses_of(player).await?);
    targets.names.extend(tx.names_of(player).await?);
    let mut batch = Vec::new();
    for game in tx.games_showing(player).await? {
        erase_waiting_texts(tx, &game).await?;
        // Others' mail has the player's name and letters in it.
        tx.forget_sent_mail(&game).await?;
        let revision = tx.revision(&game).await?;
        let departure = match decided.remove(&(player, game.clone())) {
            Some((decided_at, departure)) if decided_at == revision => departure,
            _ => decide_departure(service, tx, player, &game).await?,
        };
        match departure {
            Departure::DeleteGame => {
                tx.delete_game(&game).await?;
                targets.deleted_games.push(game);
                continue;
            }
            Departure::Leave(changes) => batch.push(*changes),
            Departure::Damaged => {}
        }
        targets.games_left.push(game);
    }
    save(tx, &batch).await?;
    let mailbox = tx.mailbox(player).await?;
    tx.erase_player(player, (FORMER_PLAYER, BODY), service.now())
        .await?;
    // One that is not confirmed stays barred, or anyone could have a stranger mailed again.
    if let Some(mailbox) = mailbox.filter(|mailbox| mailbox.confirmed) {
        tx.erase_address(&mailbox.address).await?;
    }
    Ok(())
}
