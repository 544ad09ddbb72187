//! The quotas on files: for a game, a sender, the server and its disk.

use super::AttachedFile;
use crate::engine::Audience;
use crate::service::accounts::rates::{LimitedAction, RateKey};
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::notice::Notice;
use crate::service::limits::{LETTER_ATTACHMENTS, Size, THREAD_ATTACHMENTS};
use crate::service::storage::{DiskUse, size};
use crate::store::{Changes, GameId, Message, PlayerId, Tx};

/// A smaller file counts as this much, which bounds how many there can be.
pub const LEAST_BYTES: u32 = 32 * 1024;

impl Service {
    /// Keeps the file of a message that has just been added.
    pub(in crate::service) async fn keep_file(
        &self,
        tx: &mut Tx,
        changes: &Changes<Notice>,
        file: &AttachedFile,
    ) -> Result<()> {
        let Some(&(Some(player), ref message)) = changes.messages.first() else {
            return Err(Error::NotFound("message"));
        };
        confirm_room_in_game(tx, &changes.game.id, message).await?;
        self.admit_file(tx, player, file).await?;
        Ok(tx.add_attachment(&message.id, &file.bytes).await?)
    }

    /// Counts a file against the server's quota, its sender's share and the disk.
    pub(in crate::service) async fn admit_file(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        file: &AttachedFile,
    ) -> Result<()> {
        let bytes = file.bytes.len();
        let disk = self.disk(tx).await?;
        let (quota, share) = (disk.limits.files(), disk.limits.share());
        let counted = (bytes as u64).max(LEAST_BYTES.into());
        if tx.size_of_files(LEAST_BYTES).await? + counted > quota {
            return Err(Error::NoRoom(format!(
                "There is no room for the file: those on this server can come to at most {}. Send \
                 your words without it, and tell the operator.",
                size(quota)
            )));
        }
        if tx.size_of_files_by(player, LEAST_BYTES).await? + counted > share {
            return Err(Error::TooLarge(format!(
                "There is no room for the file: yours on this server can come to at most {}.",
                size(share)
            )));
        }
        // It is written twice: to the log, and from there to the database.
        disk.confirm_room(DiskUse::File, 2 * bytes)?;
        // A visitor can become any number of players.
        let sender = file.network.map_or(RateKey::from(player), RateKey::from);
        self.rates
            .admit_part(LimitedAction::SendFiles, sender, (counted, share))
    }
}

/// Each seat's letters have room of their own, so that no refusal tells of another's letters.
async fn confirm_room_in_game(tx: &mut Tx, game: &GameId, message: &Message) -> Result<()> {
    let (letters_of, most, place) = match message.audience {
        Audience::Public => (None, THREAD_ATTACHMENTS, "this game’s public thread"),
        Audience::Only(_) => (message.seat, LETTER_ATTACHMENTS, "your seat’s letters"),
    };

    if Size(tx.attached_size(game, letters_of).await? as usize) > most {
        return Err(Error::TooLarge(format!(
            "There is no room for the file: those in {place} can come to at most {most}."
        )));
    }
    Ok(())
}
