//! A game whose people are known before it is made: a rematch, a league's, or one from the waiting list.

use super::closing::set_closing;
use super::notice::Notice;
use super::notices::notify;
use super::pace::Pace;
use super::seats::{invite_guest, sit, start_if_full};
use super::update::Update;
use crate::engine::bot::Style;
use crate::engine::{Audience, Seat};
use crate::prose;
use crate::service::error::Result;
use crate::store::{Joining, ModeratorRecord, PlayerId, RowChange, Sitter};

#[derive(Clone)]
pub struct Arrangement {
    pub moderator: Option<ModeratorRecord>,
    pub pace: Pace,
    pub joining: Joining,
    /// One for each seat, in order.
    pub places: Vec<Place>,
}

#[derive(Clone)]
pub enum Place {
    Taken(Sitter),
    /// For a player who has yet to say yes, or with none, for whoever the moderator invites.
    Kept(Option<PlayerId>),
    Bot(Style),
}

pub fn arrange(update: &mut Update, arrangement: &Arrangement) -> Result<()> {
    if let Some(moderator) = &arrangement.moderator {
        update.write(RowChange::Moderator(moderator.clone()));
        update.loaded.moderators.push(moderator.clone());
    }
    (update.loaded.timer.pace, update.loaded.timer.since) = (arrangement.pace.clone(), update.now);
    update.loaded.record.joining = arrangement.joining;
    set_closing(update, true);
    for (seat, place) in (0..).map(Seat).zip(&arrangement.places) {
        match place {
            Place::Taken(sitter) => sit(update, seat, sitter)?,
            Place::Kept(guest) => invite_guest(update, Some(seat), *guest),
            Place::Bot(style) => update.loaded.seats[seat.index()].bot = Some(*style),
        }
    }
    start_if_full(update);
    Ok(())
}

/// Tells the other people of a finished game.
pub fn announce_rematch(update: &mut Update, by: Seat) {
    let news = prose![
        "The player of ",
        update.loaded.mention(by),
        " offers a rematch, with the powers rotated. Take your seat from this game’s page."
    ];
    let offerer = update.loaded.seats[by.index()].player;
    for seat in update.loaded.seats.clone() {
        if seat.player.is_some() && seat.player != offerer {
            notify(
                update,
                seat.player,
                Some(seat.seat),
                Notice::Announcement,
                &news,
            );
        }
    }
    update.mark_changed(Audience::Public);
}
