//! A game that strangers can join, or a rematch, is closed if it never fills.

use jiff::SignedDuration;

use super::notices::announce_and_notify;
use super::pauses::in_utc;
use super::timer::{Closing, NOTICE_OF_CLOSING};
use super::update::Update;
use crate::engine::Prose;
use crate::prose;
use crate::store::Status;

pub const TIME_TO_FILL: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A game that has a day for closing keeps it.
pub fn set_closing(update: &mut Update, closes: bool) {
    let fresh = Closing {
        at: update.now + TIME_TO_FILL,
        is_announced: false,
    };
    let closing = update.loaded.timer.closing.unwrap_or(fresh);
    update.loaded.timer.closing =
        (closes && update.loaded.record.status == Status::Seating).then_some(closing);
}

pub fn close_if_due(update: &mut Update) {
    let now = update.now;
    let Some(closing) = update.loaded.timer.closing.filter(|it| it.wake_at() <= now) else {
        return;
    };
    if closing.is_announced {
        close(
            update,
            prose!["The game is closed, since its seats were never filled."],
        );
    } else {
        // An outage takes nothing off the notice.
        let at = closing.at.max(now + NOTICE_OF_CLOSING);
        update.loaded.timer.closing = Some(Closing {
            at,
            is_announced: true,
        });
        let news = prose![
            "Unless its seats are filled, the game will be closed on ",
            in_utc(at),
            ". The moderator can hand the rest to bots."
        ];
        announce_and_notify(update, news);
    }
}

pub fn close(update: &mut Update, news: Prose) {
    announce_and_notify(update, news);
    (update.loaded.timer.closing, update.loaded.timer.abandoned) = (None, true);
    update.loaded.record.status = Status::Finished;
}
