//! Sentences, with a shield before each seat's name and dice drawn as dice.

use std::borrow::Borrow;

use askama::Template;
use askama::filters::HtmlSafe;

use super::Roster;
use crate::engine::{Prose, Seat, Seats, Span};

#[derive(Template)]
#[template(path = "parts/prose.html")]
pub struct Sentences<'a, P: Borrow<Prose> = Prose> {
    roster: Roster<'a>,
    prose: P,
}

impl<P: Borrow<Prose>> HtmlSafe for Sentences<'_, P> {}

impl<P: Borrow<Prose>> Sentences<'_, P> {
    fn spans(&self) -> &[Span] {
        &self.prose.borrow().0
    }
}

impl<'a> Roster<'a> {
    pub fn prose<P: Borrow<Prose>>(self, prose: P) -> Sentences<'a, P> {
        Sentences {
            roster: self,
            prose,
        }
    }

    /// A seat's shield and name, as a label.
    pub fn seat(self, seat: Seat) -> Sentences<'a> {
        self.prose(self.labels(Seats::one(seat)))
    }

    /// The same within a sentence.
    pub fn mention(self, seat: Seat) -> Sentences<'a> {
        self.list(Seats::one(seat))
    }

    /// The same at the start of a sentence.
    pub fn subject(self, seat: Seat) -> Sentences<'a> {
        self.prose(self.names(Seats::one(seat)).capitalised())
    }

    pub fn list(self, seats: Seats) -> Sentences<'a> {
        self.prose(self.names(seats))
    }
}

/// A face's pips as path data in a 24 by 24 box. A face above six is written as a number.
fn pips(face: u32) -> Option<&'static str> {
    Some(match face {
        1 => "M12 12h0",
        2 => "M7 17h0M17 7h0",
        3 => "M7 17h0M12 12h0M17 7h0",
        4 => "M7 7h0M7 17h0M17 7h0M17 17h0",
        5 => "M7 7h0M7 17h0M12 12h0M17 7h0M17 17h0",
        6 => "M7 6.5h0M7 12h0M7 17.5h0M17 6.5h0M17 12h0M17 17.5h0",
        _ => return None,
    })
}

/// A name's first word, which stays on one line with the shield, and the rest.
fn first_word(name: &str) -> (&str, &str) {
    name.split_at(name.find(' ').unwrap_or(name.len()))
}
