//! Sets each seat's standing orders, and lets the engine read them.

use super::update::Update;
use crate::engine::standing::{Book, GameInPlay, IfRefused, Remainder, tidy};
use crate::engine::{Audience, Author, Entry, Progress, Refusal, Seat, View};
use crate::prose;
use crate::service::error::{Error, Result};

/// Takes in the lines about standing orders. A paused game takes them too, and stays paused.
pub fn amend_book(update: &mut Update, seat: Seat, text: &str) -> Result<Remainder> {
    let view = update.loaded.under_way()?.view(Some(seat));
    update.loaded.confirm_no_bot(seat)?;
    Ok(update.loaded.books[seat.index()].amend(&*view, text)?)
}

/// Drops what has lapsed, and notes each book that has changed. Only its owner can tell.
pub fn tidy_books(update: &mut Update, before: &[Book]) {
    for (index, before) in before.iter().enumerate() {
        let seat = update.loaded.seats[index].seat;
        if !update.loaded.books[index].is_empty()
            && let Some(view) = GameInPlay::view(update, seat)
        {
            match update.loaded.unfinished().is_ok() && update.loaded.people().contains(seat) {
                true => tidy(update, seat, &*view),
                // A last report is fixed, and a bot reads no news.
                false => _ = update.loaded.books[index].tidy(&*view),
            }
        }
        if update.loaded.books[index] != *before {
            update
                .changes
                .books
                .push((seat, update.loaded.books[index].clone()));
            update.mark_changed(Audience::seat(seat));
        }
    }
}

impl GameInPlay for Update<'_> {
    fn progress(&self) -> Option<Progress> {
        self.loaded.in_play().ok().map(|game| game.progress())
    }

    fn view(&self, seat: Seat) -> Option<Box<dyn View>> {
        self.loaded.game.as_ref().map(|game| game.view(Some(seat)))
    }

    fn book(&mut self, seat: Seat) -> Option<&mut Book> {
        let played = self.loaded.people().contains(seat);
        self.loaded.books.get_mut(seat.index()).filter(|_| played)
    }

    fn give(&mut self, seat: Seat, order: &str) -> std::result::Result<(), Refusal> {
        let (by, text) = (Author::Standing, order.to_owned());
        (self.enter(Entry::Orders { seat, by, text })).map_err(|error| match error {
            Error::Refused(refusal) => refusal,
            _ => Refusal::new("The game cannot take it"),
        })
    }

    fn tell(&mut self, seat: Seat, _: IfRefused, news: &str) {
        self.tell_privately(seat, prose![news]);
    }
}
