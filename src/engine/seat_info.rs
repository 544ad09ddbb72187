//! How a seat is named and drawn.

use super::drawing::Device;
use super::{Seat, Span};

/// How a seat is named and drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatInfo {
    pub seat: Seat,
    /// The name in orders and in the API, such as `dutch`.
    pub id: String,
    /// The name in lists and labels, such as `Dutch Republic`.
    pub name: String,
    /// The name within a sentence, such as `the Dutch Republic`. It takes a verb in the singular.
    pub in_sentence: String,
    /// `#rrggbb`, dark enough to carry a white device.
    pub colour: &'static str,
    pub device: Device,
    /// What the seat plays for, in one sentence.
    pub aim: String,
    /// The powers that it plays, if it plays several.
    pub powers: Vec<Arms>,
}

/// A power's name, and the [colour](SeatInfo::colour) and device of its shield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arms {
    pub name: &'static str,
    pub colour: &'static str,
    pub device: Device,
}

impl SeatInfo {
    /// The shields for a mention of the seat: those of its powers that `words` name, or else its own.
    pub fn arms(&self, words: &str) -> impl Iterator<Item = Arms> {
        let named = self.powers.iter().filter(|arms| words.contains(arms.name));
        let own = named.clone().next().is_none().then_some(Arms {
            name: "",
            colour: self.colour,
            device: self.device,
        });
        named.copied().chain(own)
    }

    /// The seat, named within a sentence.
    pub fn mention(&self) -> Span {
        Span::Seat(self.seat, self.in_sentence.clone())
    }
}
