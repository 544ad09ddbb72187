//! Sends a post or a letter, and connects or disconnects a game's forum.

use super::loaded::LoadedGame;
use super::notice::Notice;
use super::notices::{notify, notify_of_message};
use super::post_lines;
use super::update::Update;
use crate::engine::{Audience, Event, Prose, Seat, Seats, Tone};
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
    put_in_report(update, &message);
    update.changes.messages.push((Some(new.player), message));
    Ok(())
}

/// At a table a seat's post may be its move, so the report has it too, and takes it to the forum.
fn put_in_report(update: &mut Update, post: &Message) {
    let is_at_table = update.loaded.rules.edition().is_some() && post.audience == Audience::Public;
    let (Some(seat), Ok(game), true) = (post.seat, update.loaded.under_way(), is_at_table) else {
        return;
    };
    let file = post
        .attachment
        .as_ref()
        .map(|it| format!("With a {}, which is in the thread.", it.kind.noun()));

    let event = |tone, prose| Event {
        report: game.report(),
        audience: Audience::Public,
        tone,
        prose,
    };
    let opening = event(
        Tone::News,
        prose![update.loaded.mention(seat), " posts:"].capitalised(),
    );
    let items = post_lines::of(&post.body)
        .into_iter()
        .chain(file)
        .map(|line| event(Tone::Item, line.into()));
    update.write(RowChange::PostInReport(
        post.id.clone(),
        [opening].into_iter().chain(items).collect(),
    ));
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
