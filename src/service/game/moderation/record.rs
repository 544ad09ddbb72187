//! Rulings, corrections, hiding a post, taking back and ending. Each is appended: nothing is rewritten.

use crate::engine::standing::Book;
use crate::engine::{Audience, Entry, Game, Span};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::game::notices::announce_and_notify;
use crate::service::game::replay::replay;
use crate::service::game::update::Update;
use crate::service::limits;
use crate::store::RowChange;

pub fn rule(update: &mut Update, text: &str) -> Result<()> {
    update.loaded.unfinished()?;
    let text = limits::RULING.required_line(text)?;
    announce_and_notify(
        update,
        prose![Span::Strong("The moderator rules:".into()), " ", &text],
    );
    let keeps_rulings = |game: &dyn Game| {
        update.loaded.rules.edition().is_some() || !game.view(None).articles().is_empty()
    };
    if update.loaded.game.as_deref().is_some_and(keeps_rulings) {
        update.enter(Entry::Ruling { text })?;
    }
    Ok(())
}

/// A moderator cannot read letters, so only a post can be hidden.
pub fn hide(update: &mut Update, id: &str) -> Result<()> {
    let found = update.facts.post.as_ref();
    let post = found.filter(|message| message.audience == Audience::Public);
    let post = post.ok_or(Error::NotFound("post"))?;
    if !post.hidden {
        update.write(RowChange::HideMessage(id.to_owned()));
        let writer = post.seat.map_or(prose!["a moderator"], |seat| {
            update.loaded.mention(seat).into()
        });
        update.announce(prose!["The moderator hides a post by ", writer, "."]);
    }
    Ok(())
}

pub fn correct(update: &mut Update, key: &str, typed: &str, reason: &str) -> Result<()> {
    let (key, typed) = (
        limits::FIGURE.required_line(key)?.to_lowercase(),
        limits::FIGURE.line(typed)?,
    );
    let reason = limits::REASON.required_line(reason)?;
    let figure = |game: &dyn Game| game.view(None).figures().remove(&key);
    let unknown = || Error::refused(format!("“{key}” is not a figure that can be corrected"));
    let old = figure(update.loaded.under_way()?).ok_or_else(unknown)?;
    let value = old.read_like(&typed)?;
    update.enter(Entry::Correct {
        key: key.clone(),
        value,
    })?;
    let new = figure(update.loaded.under_way()?).ok_or_else(unknown)?;
    let label = update.loaded.under_way()?.view(None).figure_label(&key);
    let change = format!("“{label}” from {old} to {new}");
    announce_and_notify(
        update,
        prose!["The moderator corrects ", change, ". The reason: ", reason],
    );
    Ok(())
}

pub fn rewind(update: &mut Update, report: u32, reason: &str) -> Result<()> {
    update.loaded.under_way()?;
    update.loaded.check_room()?;
    let reason = limits::REASON.required_line(reason)?;
    let id = update.loaded.id().clone();
    let replay = replay(&update.loaded, &update.facts.journal);
    update.loaded.game = Some(replay.map_err(|found| Error::replaying(&id, found))?.game);
    announce_and_notify(
        update,
        prose![
            "The moderator takes the game back to the start of report ",
            report,
            ". The reason: ",
            reason
        ],
    );
    update.enter(Entry::Rewind { report })?;
    update.changes.lapse_offers();
    for seat in update.loaded.people().iter() {
        if update.loaded.books[seat.index()].has_plans() {
            let news = "The game is taken back, so your plans and the standing orders that are used once are cleared.";
            update.tell_privately(seat, prose![news]);
        }
    }
    update.loaded.books.iter_mut().for_each(Book::forget_plans);
    // Its history is large, and is of no more use.
    update.loaded.game = update.loaded.game.as_deref().map(Game::fork);
    Ok(())
}

pub fn end(update: &mut Update, reason: &str) -> Result<()> {
    update.loaded.under_way()?;
    let reason = limits::REASON.required_line(reason)?;
    announce_and_notify(
        update,
        prose!["The moderator ends the game. The reason: ", reason],
    );
    (update.loaded.timer.pause, update.loaded.timer.abandoned) = (None, true);
    update.enter(Entry::Abandon)
}
