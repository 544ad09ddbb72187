//! Reads from the store what one command needs besides its game.

use super::error::{Error, Result};
use super::game::command::{Command, PlayerAction};
use super::game::loaded::LoadedGame;
use super::game::moderation::act::Act;
use super::game::update::Facts;
use super::messages::mail::reachability::unreachable_in;
use crate::store::{MessageReader, PlayerId, Tx};

pub async fn read_facts(
    tx: &mut Tx,
    loaded: &LoadedGame,
    command: &Command,
    sends_mail: bool,
) -> Result<Facts> {
    let (id, mut facts) = (
        loaded.id(),
        Facts {
            sends_mail,
            ..Facts::default()
        },
    );
    if changes_seats(command) {
        facts.invitations = tx.open_invitations(id).await?;
        facts.high_water = tx.high_water().await?;
    }
    if let Some(writer) = command.writer(loaded) {
        facts.blockers = blockers(tx, loaded, writer).await?;
    }
    match command {
        Command::Apply(applicant) => {
            Facts {
                blockers: facts.blockers,
                record: facts.record,
                ..
            } = facts_of_applicant(tx, loaded, applicant.sitter.player).await?;
        }
        Command::Moderate(Act::Admit { request }) => {
            if let Some(request) = loaded.requests.iter().find(|it| it.id == *request) {
                facts.blockers = blockers(tx, loaded, request.sitter.player).await?;
            }
        }
        Command::Moderate(Act::TakeBack { .. }) => {
            facts.journal = tx.journal(id).await.map_err(Error::reading(id))?
        }
        Command::Moderate(Act::Hide { message }) => {
            let public = MessageReader {
                game: id.clone(),
                player: None,
                seat: None,
                closed_letter: 0,
                closed_event: 0,
            };
            facts.post = tx.message(&public, message).await?;
        }
        Command::Moderate(Act::Remind { .. }) => {
            for seat in &loaded.seats {
                if let Some(player) = seat.player
                    && unreachable_in(tx, sends_mail, id, player).await?.is_none()
                {
                    facts.reachable = facts.reachable.with(seat.seat);
                }
            }
        }
        Command::ConnectForum(_) | Command::DisconnectForum => {
            facts.forum = tx.forum(id).await?;
            facts.has_unposted = !tx.forum_items(id).await?.is_empty();
        }
        _ => {}
    }
    Ok(facts)
}

pub async fn facts_of_applicant(
    tx: &mut Tx,
    loaded: &LoadedGame,
    player: PlayerId,
) -> Result<Facts> {
    Ok(Facts {
        blockers: blockers(tx, loaded, player).await?,
        record: tx.record(player).await?,
        ..Facts::default()
    })
}

/// Those at the table who have blocked `player`.
async fn blockers(tx: &mut Tx, loaded: &LoadedGame, player: PlayerId) -> Result<Vec<PlayerId>> {
    let blocks = tx
        .blocks_among(&[loaded.participants(), vec![player]].concat())
        .await?;
    let against = blocks.into_iter().filter(|&(_, blocked)| blocked == player);
    Ok(against.map(|(blocker, _)| blocker).collect())
}

fn changes_seats(command: &Command) -> bool {
    matches!(
        command,
        Command::Join(_)
            | Command::Apply(_)
            | Command::Leave(_)
            | Command::Expel(_)
            | Command::Player {
                action: PlayerAction::Resign { .. },
                ..
            }
            | Command::Moderate(
                Act::Replace { .. } | Act::HandToBot { .. } | Act::FillWithBots | Act::Admit { .. }
            )
    )
}
