//! Whether there is room for a file: in its game, in its sender's share, on the server and its disk.

use super::Enclosure;
use crate::engine::Audience;
use crate::office::docket::Docket;
use crate::office::limits::{LETTER_ATTACHMENTS, Size, THREAD_ATTACHMENTS};
use crate::office::rates::Doer;
use crate::office::storage::{Need, size};
use crate::office::{Deed, Error, Message, Office, PlayerId, Result};

/// A smaller file counts as this much, which bounds how many there can be.
const LEAST_BYTES: u32 = 32 * 1024;

impl Office {
    /// Keeps the file of a message that has just been added.
    pub(in crate::office) fn enclose(
        &self,
        docket: &mut Docket,
        (player, message): (PlayerId, &Message),
        file: &Enclosure,
    ) -> Result<()> {
        confirm_room_in_game(docket, message)?;
        let (tx, bytes) = (&mut docket.tx, file.bytes.len());
        let disk = self.disk(tx)?;
        let (quota, share) = (disk.limits.files(), disk.limits.share());
        let counted = (bytes as u64).max(LEAST_BYTES.into());
        if tx.size_of_files(LEAST_BYTES)? + counted > quota {
            return Err(Error::NoRoom(format!(
                "There is no room for the file: those on this server can come to at most {}. Send \
                 your words without it, and tell the operator.",
                size(quota)
            )));
        }
        if tx.size_of_files_by(player, LEAST_BYTES)? + counted > share {
            return Err(Error::TooLarge(format!(
                "There is no room for the file: yours on this server can come to at most {}.",
                size(share)
            )));
        }
        // It is written twice: to the log, and from there to the database.
        disk.confirm_room(Need::File, 2 * bytes)?;
        // A visitor can become any number of players.
        let sender = file.network.map_or(Doer::from(player), Doer::from);
        self.admit_part(Deed::SendFiles, sender, (counted, share))?;
        Ok(tx.add_attachment(message, &file.bytes)?)
    }
}

/// Each seat's letters have room of their own, so that no refusal tells of another's letters.
fn confirm_room_in_game(docket: &mut Docket, message: &Message) -> Result<()> {
    let (letters_of, most, place) = match message.audience {
        Audience::Public => (None, THREAD_ATTACHMENTS, "this game’s public thread"),
        Audience::Only(_) => (message.seat, LETTER_ATTACHMENTS, "your seat’s letters"),
    };
    let game = docket.id().clone();
    if Size(docket.tx.attached_size(&game, letters_of)? as usize) > most {
        return Err(Error::TooLarge(format!(
            "There is no room for the file: those in {place} can come to at most {most}."
        )));
    }
    Ok(())
}
