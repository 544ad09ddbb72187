//! Decides a moderator's acts. Each is a public entry, and none shows a secret. Pure, like all of `game`.

pub mod act;
mod clock;
pub mod orders;
mod record;
pub mod seats;
pub mod stale;

use std::mem::replace;

use super::joining::{admit, turn_down};
use super::update::Update;
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::limits;
use act::Act;
use clock::{extend, pause_by_moderator, remind, resume_by_moderator, set_deadline, set_pace};
use orders::give_host_order;
use record::{correct, end, hide, rewind, rule};
use seats::{appoint, fill_with_bots, hand_back, hand_to_bot, replace_player, set_joining};
use stale::check_fresh;

pub fn moderate(update: &mut Update, act: &Act) -> Result<()> {
    check_fresh(update.hmac_key, &update.loaded, act)?;
    match act {
        Act::Remind { .. } => remind(update),
        Act::Pause => pause_by_moderator(update),
        Act::Resume { .. } => resume_by_moderator(update),
        Act::SetPace { pace } => set_pace(update, pace.clone()),
        Act::SetDeadline { at, .. } => set_deadline(update, *at),
        Act::Extend { seconds, .. } => extend(update, *seconds),
        Act::Replace { seat, .. } => replace_player(update, seat),
        Act::HandToBot { seat, .. } => hand_to_bot(update, seat),
        Act::HandBack { seat, .. } => hand_back(update, seat),
        Act::Appoint { seat, .. } => appoint(update, seat),
        Act::FillWithBots => fill_with_bots(update),
        Act::SetJoining { joining } => set_joining(update, *joining),
        Act::Admit { request } => admit(update, request),
        Act::TurnDown { request } => turn_down(update, request),
        Act::Ruling { text } => rule(update, text),
        Act::Order { text, question } => give_host_order(update, text, *question),
        Act::Hide { message } => hide(update, message),
        Act::Correct {
            key, value, reason, ..
        } => correct(update, key, value, reason),
        Act::TakeBack { report, reason, .. } => rewind(update, *report, reason),
        Act::Rename { title } => rename(update, title),
        Act::SetChances { shown } => set_chances(update, *shown),
        Act::End { reason, .. } => end(update, reason),
    }
}

fn rename(update: &mut Update, title: &str) -> Result<()> {
    let title = limits::TITLE.required_line(title)?;
    update.announce(prose!["The moderator renames the game “", &title, "”."]);
    update.loaded.record.title = title;
    Ok(())
}

fn set_chances(update: &mut Update, shown: bool) -> Result<()> {
    if update.loaded.rules.edition().is_some() {
        return Err(Error::refused("This game has no forecast"));
    }
    if replace(&mut update.loaded.record.chances, shown) != shown {
        let verb = if shown { "shows" } else { "hides" };
        update.announce(prose!["The moderator ", verb, " the chances of winning."]);
    }
    Ok(())
}
