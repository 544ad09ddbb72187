//! Refuses an act that was sent from an out-of-date page.

use std::collections::BTreeMap;

use super::act::Act;
use crate::engine::Seat;
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::keys::HmacKey;
use crate::service::limits;

/// The holder of an empty seat.
pub const NO_HOLDER: &str = "nobody";

/// Who held each of some seats, by the seat's id.
pub type Holders = BTreeMap<String, String>;

fn check_question(game: &LoadedGame, seen: Option<u32>) -> Result<()> {
    match seen {
        Some(seen) => {
            let moved_on = seen != game.under_way()?.progress().question;
            stale_if(moved_on, "The game has already moved on")
        }
        None => Ok(()),
    }
}

fn check_figure(game: &LoadedGame, key: &str, seen: &str) -> Result<()> {
    let key = limits::FIGURE.line(key)?.to_lowercase();
    let Some(value) = game.under_way()?.view(None).figures().remove(&key) else {
        return Ok(());
    };
    let changed = value.read_like(seen)? != value.read_like(&value.to_string())?;
    stale_if(changed, &format!("That figure has changed to {value}"))
}

pub fn stale_if(changed: bool, change: &str) -> Result<()> {
    if changed { Err(stale(change)) } else { Ok(()) }
}

fn stale(change: &str) -> Error {
    Error::Stale(format!("{change}, so nothing was done."))
}

/// A code that changes when a seat changes hands, or goes to a bot or back. A name would not
/// do, since two players can share one. It is signed, since a player's id is a count.
pub fn holder(hmac_key: &HmacKey, game: &LoadedGame, seat: Seat) -> String {
    let record = &game.seats[seat.index()];
    let Some(player) = record.player else {
        return record.bot.map_or(NO_HOLDER, |_| "bot").to_owned();
    };
    let holding = serde_json::json!([game.id(), player, record.bot.is_some()]);
    let code = hmac_key.sign("holder", &holding.to_string());
    code.expose().to_owned()
}

pub fn check_fresh(hmac_key: &HmacKey, game: &LoadedGame, act: &Act) -> Result<()> {
    match act {
        Act::Remind { question }
        | Act::SetDeadline { question, .. }
        | Act::TakeBack { question, .. }
        | Act::End { question, .. } => check_question(game, *question),
        Act::Extend {
            question, deadline, ..
        } => {
            check_question(game, *question)?;
            let changed = deadline.is_some_and(|seen| seen != game.timer.deadline());
            stale_if(changed, "The deadline has already changed")
        }
        Act::Resume { paused_at } => {
            let both = paused_at.zip(game.timer.pause);
            let changed = both.is_some_and(|(seen, pause)| seen != pause.since);
            stale_if(changed, "The game has been resumed and paused again")
        }
        Act::Replace { seat, holder }
        | Act::HandToBot { seat, holder }
        | Act::HandBack { seat, holder }
        | Act::Appoint { seat, holder } => match holder {
            Some(seen) => check_holder(hmac_key, game, game.seat_named(seat)?, seen),
            None => Ok(()),
        },
        Act::Correct { key, from, .. } => match from {
            Some(seen) => check_figure(game, key, seen),
            None => Ok(()),
        },
        // An order's question is checked as it is given. The rest depend on nothing that was shown.
        Act::Order { .. }
        | Act::Pause
        | Act::FillWithBots
        | Act::SetJoining { .. }
        | Act::Admit { .. }
        | Act::TurnDown { .. }
        | Act::SetPace { .. }
        | Act::Ruling { .. }
        | Act::Hide { .. }
        | Act::Rename { .. }
        | Act::SetChances { .. } => Ok(()),
    }
}

/// Nobody is given a default but those whom the moderator saw awaited.
pub fn check_awaited(hmac_key: &HmacKey, game: &LoadedGame, seen: &Holders) -> Result<()> {
    for seat in game.in_play()?.progress().awaiting.iter() {
        let Some(holder) = seen.get(&game.seats[seat.index()].slug) else {
            let change = prose!["The game now waits for ", game.mention(seat), " too"];
            return Err(stale(&change.to_string()));
        };
        check_holder(hmac_key, game, seat, holder)?;
    }
    Ok(())
}

fn check_holder(hmac_key: &HmacKey, game: &LoadedGame, seat: Seat, seen: &str) -> Result<()> {
    let change = prose!["The seat of ", game.mention(seat), " has changed hands"];
    stale_if(seen != holder(hmac_key, game, seat), &change.to_string())
}
