//! Sends a post or a letter, and connects or disconnects a game's forum.

use super::loaded::LoadedGame;
use super::notice::Notice;
use super::notices::{notify, notify_of_message};
use super::update::Update;
use crate::engine::{Audience, Prose, Seat, Seats};
use crate::prose;
use crate::service::error::{Error, NO_SEAT, Result};
use crate::store::{Attachment, ForumRecord, Message, PlayerId, RowChange};

/// A message whose text and file have been checked.
#[derive(Clone)]
pub struct NewMessage {
    pub id: String,
    pub player: PlayerId,
    /// `None` for a moderator who has no seat.
    pub seat: Option<Seat>,
    /// Seats by name. With none, it goes to the public thread.
    pub to: Vec<String>,
    pub body: String,
    pub attachment: Option<Attachment>,
}

pub fn send(update: &mut Update, new: &NewMessage) -> Result<()> {
    if update.loaded.is_sandbox() {
        return Err(Error::refused("Nobody reads letters in a sandbox"));
    }
    let author = match new.seat {
        Some(seat) => {
            update.loaded.confirm_holder(seat, new.player)?;
            update.loaded.seats[seat.index()].name.clone()
        }
        None => {
            let found = update
                .loaded
                .moderators
                .iter()
                .find(|it| it.player == new.player);
            found.ok_or(Error::Forbidden(NO_SEAT))?.name.clone()
        }
    };
    let message = Message {
        id: new.id.clone(),
        audience: audience(&update.loaded, new.seat, &new.to)?,
        seat: new.seat,
        author,
        body: new.body.clone(),
        attachment: new.attachment.clone(),
        offer: None,
        sent_at: update.now,
        hidden: false,
    };
    update.mark_changed(message.audience);
    notify_of_message(update, &message);
    update.changes.messages.push((Some(new.player), message));
    Ok(())
}

pub fn connect_forum(update: &mut Update, record: &ForumRecord) -> Result<()> {
    if !update.facts.has_unposted {
        update.loaded.unfinished()?;
    }
    let old = update.facts.forum.as_ref();
    if old.is_none_or(|old| old.forum != record.forum || old.stopped) {
        update.write(RowChange::Forum(record.clone()));
        tell_table(
            update,
            prose!["The moderator connects the game to ", &record.label, "."],
        );
    }
    Ok(())
}

pub fn disconnect_forum(update: &mut Update) {
    if let Some(ForumRecord { label, .. }) = &update.facts.forum {
        update.write(RowChange::RemoveForum);
        tell_table(
            update,
            prose!["The moderator disconnects the game from ", label, "."],
        );
    }
}

/// A public entry that is worth nobody's mail.
fn tell_table(update: &mut Update, news: Prose) {
    notify(update, None, None, Notice::Announcement, &news);
    update.announce(news);
}

fn audience(loaded: &LoadedGame, writer: Option<Seat>, to: &[String]) -> Result<Audience> {
    if to.is_empty() {
        return Ok(Audience::Public);
    }
    let writer = writer.ok_or(Error::Forbidden(
        "A moderator writes only to the public thread.",
    ))?;
    let to: Seats = to
        .iter()
        .map(|name| loaded.seat_named(name))
        .collect::<Result<_>>()?;
    if to.without(writer).is_empty() {
        return Err(Error::refused(
            "A letter must go to someone besides yourself",
        ));
    }
    if let Some(game) = &loaded.game {
        game.view(Some(writer)).letters()?;
    }
    Ok(Audience::Only(to.with(writer)))
}
