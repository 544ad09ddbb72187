//! Advancing a game by its defaults, and the orders that its rules reserve for the moderator.

use super::stale::{Holders, check_awaited};
use crate::engine::Entry;
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::game::orders::default_all_awaited;
use crate::service::game::pauses::break_silence;
use crate::service::game::update::Update;
use crate::service::limits;

/// Gives each awaited seat its default.
pub fn advance(update: &mut Update, question: u32, awaited: Option<&Holders>) -> Result<()> {
    break_silence(update);
    if update.loaded.in_play()?.progress().question != question {
        let sentence = "The game has already moved on, so nobody was given a default.";
        return Err(Error::Stale(sentence.to_owned()));
    }
    if let Some(awaited) = awaited {
        check_awaited(update.hmac_key, &update.loaded, awaited)?;
    }
    update.loaded.check_room()?;
    update.announce(prose!["The moderator moves the game on."]);
    default_all_awaited(update)
}

/// `question` is the one that the moderator saw, so that two presses cannot end two phases.
pub fn give_host_order(update: &mut Update, text: &str, question: Option<u32>) -> Result<()> {
    let entry = host_entry(text)?;
    break_silence(update);
    if question != Some(update.loaded.in_play()?.progress().question) {
        let sentence = "The game has already moved on, so that order was not used.";
        return Err(Error::Stale(sentence.to_owned()));
    }
    update.enter(entry)
}

pub fn host_entry(text: &str) -> Result<Entry> {
    let text = limits::MODERATORS_ORDER.required_line(text)?;
    Ok(Entry::Host { text })
}
